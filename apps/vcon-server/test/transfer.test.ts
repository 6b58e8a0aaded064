import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import { runSql } from '@strongroom/vcon-store/testing';
import { stringify } from 'smol-toml';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runCommand, spawnBuilt } from './support/command.ts';
import { ownServer, useServer } from './support/server.ts';
import { temporaryFolder } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

const shared = useServer({ settings: { limits: { body: 200_000 } } });
const text = (members = {}) => JSON.stringify(newVcon(members));

/** A tenant, a client file for it, and an empty folder `in`. */
async function arrange(scopes = undefined, server = shared) {
  const owner = await server.tenant();
  const { token, port } = scopes ? await server.key(owner.tenant, scopes) : owner;
  const { folder, write, remove } = temporaryFolder();
  onTestFinished(remove);
  mkdirSync(join(folder, 'in/deep'), { recursive: true });
  const settings = {
    url: `https://localhost:${port}/mcp`,
    key_file: write('key', token),
    ca: server.site.settings.tls.cert,
  };
  const importing = ['import', join(folder, 'in'), '--config', write('client.toml', stringify(settings))];
  const exporting = [
    'export',
    'files',
    '--tenant',
    owner.tenant,
    '--to',
    join(folder, 'out'),
    '--config',
    server.site.configFile,
  ];
  return { owner, folder, write, importing, exporting };
}

test('what is imported from files, folders and JSON Lines is exported byte for byte', async () => {
  const { folder, write, importing, exporting } = await arrange();
  const files = { 'a.json': `\uFEFF ${text()}\n`, 'deep/b.VCON': text(), 'deep/c.json.gz': gzipSync(text()) };
  const lines = [text({ subject: 'é'.repeat(70_000) }), text(), text()];
  for (const [name, content] of Object.entries(files)) write(`in/${name}`, content);
  write('in/d.jsonl', `${lines[0]}\r\n\r\n${lines[1]}`);
  write('in/e.ndjson.gz', gzipSync(`${lines[2]}\n`));
  write('in/notes.txt', 'not a vCon');
  write('in/._a.json', 'a resource fork');
  symlinkSync(join(folder, 'in'), join(folder, 'in/deep/loop'));

  expect(await runCommand(...importing)).toMatchObject({ code: 0, lines: [{ created: 6, ignored: 1, refused: 0 }] });
  expect(await runCommand(...importing)).toMatchObject({ code: 0, lines: [{ created: 0, unchanged: 6 }] });

  expect(await runCommand(...exporting)).toMatchObject({ code: 0, lines: [{ files: 6 }] });
  const written = readdirSync(join(folder, 'out')).map((name) => join(folder, 'out', name));
  const sorted = (contents) => contents.map((content) => Buffer.from(content).toString('hex')).sort();
  expect(sorted(written.map((file) => readFileSync(file)))).toEqual(sorted([...Object.values(files), ...lines]));
  expect(written.map((file) => statSync(file).mode & 0o777)).toEqual(Array(6).fill(0o600));
  expect(await runCommand(...exporting)).toMatchObject({ code: 1, stderr: expect.stringContaining('not empty') });
});

test('an import lists what was refused and why, replaces nothing, and stores the rest', async () => {
  const { owner, write, importing } = await arrange();
  const stored = newVcon();
  const version = await owner.store(stored);
  write('in/conflict.json', JSON.stringify({ ...stored, subject: 'Changed' }));
  write('in/cut.jsonl.gz', gzipSync(text()).subarray(0, 12));
  write('in/huge.json', text({ subject: 'x'.repeat(3_000_000) }));
  write('in/lines.jsonl', `${text()}\n{"uuid":\n${text()}\n`);

  const { code, lines } = await runCommand(...importing);
  expect([code, lines.pop()]).toEqual([1, { assigned: 0, created: 2, ignored: 0, refused: 4, unchanged: 0 }]);
  expect(lines.map(({ file, line = '', problem }) => `${basename(file)}:${line} ${problem}`).sort()).toEqual([
    'conflict.json: conflict',
    'cut.jsonl.gz: unreadable',
    'huge.json: too-large',
    'lines.jsonl:2 not-json',
  ]);
  expect((await owner.get(`/vcons/${stored.uuid}`)).version).toBe(version);
});

test('an import takes JSON arrays of any size, each item byte for byte, and says where one breaks', async () => {
  const { owner, write, importing } = await arrange();
  const awkward = JSON.stringify(newVcon({ subject: 'a "],[{" \\' }), null, 1);
  write('in/small.json', `\uFEFF[\r\n  ${awkward} ,\r\n7,${text()}]\n`);
  write('in/packed.jsonl.gz', gzipSync(`[${text()}]`));
  write('in/large.json', `[${Array.from({ length: 12 }, () => text({ subject: '\\é'.repeat(30_000) }))}]`);
  write('in/cut.json', `[${text()},{"uuid":`);
  write('in/large.jsonl', Array.from({ length: 12 }, () => text({ subject: 'é'.repeat(50_000) })).join('\n'));
  write('in/empty.json', '[]');

  const { code, lines } = await runCommand(...importing, '--parallel', '1');
  expect(code).toBe(1);
  expect(lines).toMatchObject([
    { problem: 'unreadable', detail: expect.stringContaining('cut short') },
    { problem: 'not-json', index: 1 },
    { created: 28, refused: 2 },
  ]);
  expect((await owner.get(`/vcons/${JSON.parse(awkward).uuid}`)).text).toBe(awkward);
});

/** A zip archive, as PKWARE's APPNOTE lays it out. */
function zip(files, checksum = crc32) {
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  let [entries, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [name, content] of Object.entries<string>(files)) {
    const packed = deflateRawSync(content);
    const sizes = words(0, checksum(content), packed.length, Buffer.byteLength(content), name.length);
    const header = Buffer.concat([Buffer.of(20, 0, 0, 0, 8, 0), sizes]);
    const central = [words(0x02014b50), Buffer.of(20, 0), header, Buffer.alloc(10), words(entries.length)];
    directory = Buffer.concat([directory, ...central, Buffer.from(name)]);
    entries = Buffer.concat([entries, words(0x04034b50), header, Buffer.from(name), packed]);
  }
  const count = Object.keys(files).length * 0x10001;
  return Buffer.concat([
    entries,
    directory,
    words(0x06054b50, 0, count, directory.length, entries.length),
    Buffer.alloc(2),
  ]);
}

test('an import takes the vCons of a zip bundle, and says what else it holds', async () => {
  const { owner, write, importing } = await arrange();
  const vcon = ` ${text()}`;
  const media = { 'files/sha512-a.wav': 'RIFF', 'files/sha512-b.json': '{"text":"Hello"}' };
  write('in/a.vconz', zip({ 'manifest.json': '{"format":"vcon-bundle"}', 'vcons/1.json': vcon, ...media }));
  write('in/b.zip', zip({ 'calls/2.jsonl': `${text()}\n${text()}`, '__MACOSX/calls/._2.jsonl': 'fork' }));
  write(
    'in/c.zip',
    zip({ '3.json': text() }, () => 0),
  );
  write('in/d.zip', zip({ '4.json': text() }).subarray(0, 60));

  expect((await runCommand(...importing, '--parallel', '1')).lines).toMatchObject([
    { ignored: 2, warning: expect.stringContaining('Keep the zip') },
    { entry: '3.json', detail: expect.stringContaining('checksum') },
    { problem: 'unreadable' },
    { created: 3, ignored: 2, refused: 2 },
  ]);
  expect((await owner.get(`/vcons/${JSON.parse(vcon).uuid}`)).text).toBe(vcon);
});

test('large calls are streamed from files and zips, and a corrupt one is not stored', async () => {
  const { owner, folder, write, importing, exporting } = await arrange(undefined, await ownServer());
  const call = (mebibytes) =>
    text({ dialog: [{ encoding: 'base64url', body: randomBytes(mebibytes * 2 ** 20).toString('base64url') }] });
  const calls = [call(13), call(7), call(7), call(2)];
  for (const index of [0, 1, 2]) write(`in/${index}.json`, calls[index]);
  write(
    'in/y.zip',
    zip({ 'corrupt.json': call(2) }, () => 0),
  );
  write('in/z.zip', zip({ 'last.json': calls[3] }));

  expect((await runCommand(...importing)).lines).toMatchObject([
    { entry: 'corrupt.json', problem: 'unreadable', detail: expect.stringContaining('checksum') },
    { created: 4, refused: 1 },
  ]);
  expect((await owner.get('/vcons')).json.vcons).toHaveLength(4);
  await runCommand(...exporting);
  const exported = (sent) => readFileSync(join(folder, 'out', `${JSON.parse(sent).uuid}.vcon.json`), 'utf8');
  expect(calls.map((sent) => exported(sent) === sent)).toEqual([true, true, true, true]);
});

test('an import gives a uuid to a vCon that has none or shares one, and the same again on the next run', async () => {
  const { write, importing } = await arrange();
  const vcon = newVcon();
  const other = { uuid: vcon.uuid, parties: [{ tel: '+16175550199' }], dialog: [{ type: 'text', body: 'Hello' }] };
  write('in/a.json', JSON.stringify([vcon, other, { ...vcon, uuid: undefined }]));
  write('in/b.json', JSON.stringify(vcon, null, 2));

  expect(await runCommand(...importing, '--parallel', '1')).toMatchObject({
    code: 0,
    lines: [
      { index: 1, outcome: 'assigned', uuid: expect.any(String) },
      { index: 2, outcome: 'assigned' },
      { assigned: 2, created: 1, unchanged: 1 },
    ],
  });
  expect((await runCommand(...importing)).lines).toMatchObject([{ assigned: 0, created: 0, unchanged: 4 }]);
});

test('an import stops at once when its key may not write', async () => {
  const { owner, write, importing } = await arrange(['read']);
  write('in/many.jsonl', Array.from({ length: 50 }, text).join('\n'));
  const records = await shared.recordedBy(owner.tenant, async () => {
    expect(await runCommand(...importing, '--parallel', '2')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('403 forbidden'),
    });
  });
  expect(records.length).toBeLessThan(5);
});

test('an import that is killed and run again stores each vCon once', async () => {
  const { owner, write, importing } = await arrange();
  write('in/many.jsonl', Array.from({ length: 400 }, text).join('\n'));
  const created = async () =>
    (await shared.records(owner.tenant)).filter((r) => r.action === 'create' && r.status === 201);
  const first = spawnBuilt([...importing, '--parallel', '2']);
  await vi.waitUntil(async () => (await created()).length > 20, { timeout: 15_000, interval: 5 });
  await first.stop('SIGKILL');

  const { code, lines } = await runCommand(...importing);
  expect([code, lines[0].created + lines[0].unchanged]).toEqual([0, 400]);
  expect(Math.min(lines[0].created, lines[0].unchanged)).toBeGreaterThan(0);
  expect(await created()).toHaveLength(400);
});

test('an export names a damaged vCon, and writes the others', async () => {
  const { owner, folder, exporting } = await arrange();
  const [broken, sound] = [newVcon(), newVcon()];
  await owner.store(sound);
  await runSql(shared.site.location, 'UPDATE versions SET body = NULL WHERE id = $1', await owner.store(broken));
  expect(await runCommand(...exporting)).toMatchObject({ code: 1, stderr: expect.stringContaining(broken.uuid) });
  expect(readdirSync(join(folder, 'out'))).toEqual([`${sound.uuid}.vcon.json`]);
});
