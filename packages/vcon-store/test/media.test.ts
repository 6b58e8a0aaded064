import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Tenant } from '../src/crypto/tenant.ts';
import { MemoryBudget, openStore, Reservation, restoreBackup, UPLOAD_MEMORY_BYTES } from '../src/index.ts';
import { ChunkTable } from '../src/objects/chunk-table.ts';
import { runSql } from '../src/testing/index.ts';
import {
  ACTOR,
  arrange,
  emptyDatabase,
  expectStored,
  onEachDatabase,
  RARELY,
  refusal,
  signed,
  summary,
  temporaryFolder,
} from './support.ts';

const MINUTE = 60_000;
const noise = (size, seed) => createHash('shake256', { outputLength: size }).update(String(seed)).digest();

function call(recordings: Buffer[], uuid: string = randomUUID(), more = {}) {
  const dialog = recordings.map((audio) => ({
    type: 'recording',
    start: '2026-10-25T09:00:00Z',
    mediatype: 'audio/wav',
    encoding: 'base64url',
    body: audio.toString('base64url'),
  }));
  const analysis = [{ type: 'transcript', dialog: 0, body: 'I would like a refund, please.' }];
  return { uuid, bytes: Buffer.from(JSON.stringify({ uuid, tags: ['first:secret'], dialog, analysis, ...more })) };
}

async function* streamOf(bytes: Buffer, onChunk = (_offset: number): unknown => undefined) {
  for (let at = 0; at < bytes.length; at += 100_000) {
    await onChunk(at);
    yield bytes.subarray(at, at + 100_000);
  }
}

const keptBytes = async (sql) => Number((await sql('SELECT sum(length(sealed)) AS bytes FROM chunks'))[0].bytes);
const leftovers = (sql) =>
  sql(
    'SELECT 1 FROM chunks UNION SELECT 1 FROM loose_objects UNION SELECT 1 FROM blob_parts UNION SELECT 1 FROM blob_refs',
  );
const documentOf = async (tenant, uuid) => JSON.parse(await (await tenant.read(uuid)).text.read());

onEachDatabase('a recording', (kind) => {
  const audio = noise(3_500_000, 1);

  test.each([
    ['plain', (bytes) => bytes],
    ['gzipped', (bytes) => gzipSync(bytes, { level: 1 })],
    ['signed over gzip', (bytes) => signed(gzipSync(bytes, { level: 1 }))],
  ])('%s is streamed in, kept once, read back, searched, transcribed and played', async (_, wrap) => {
    const { tenant, sql, store } = await arrange(kind);
    const { uuid, bytes: text } = call([audio]);
    const bytes = wrap(text);
    expect(await tenant.create({ bytes: streamOf(bytes) })).toMatchObject({ uuid, outcome: 'created' });
    expect(await tenant.create({ bytes })).toMatchObject({ outcome: 'unchanged' });
    expect(await keptBytes(sql)).toBeLessThan(audio.length * 1.1);

    await expectStored(tenant, { uuid, bytes });
    const opened = await tenant.read(uuid);
    expect(opened.parsedSize).toBeLessThan(10_000);
    expect(String(await opened.transcript())).toContain('a refund');
    expect(JSON.parse(await opened.textWithoutMedia()).dialog[0].body).toBe('[3500000 bytes of media left out]');
    expect((await tenant.searchMasked({ query: 'refund' })).vcons).toHaveLength(1);
    const recording = await opened.recording(0);
    expect([recording.type, recording.size]).toEqual(['audio/wav', audio.length]);
    for (const range of [
      [1_572_000, 3_200_001],
      [1, 44],
      [3_499_999, 4e6],
    ]) {
      expect((await recording.read(...range)).equals(audio.subarray(...range))).toBe(true);
    }
    expect((await store.check()).summary.problems).toBe(0);
  });

  test('is shared by appended, replacing and ingested versions, with what was appended carried over', async () => {
    const { tenant, sql } = await arrange(kind);
    const { uuid } = await tenant.create(call([audio]));
    const photo = noise(300_000, 2).toString('base64');
    await tenant.append(uuid, { attachment: JSON.stringify({ type: 'photo', encoding: 'base64', body: photo }) });
    const before = await keptBytes(sql);

    const { version } = await tenant.append(uuid, { tags: ['status:open'] });
    expect(await tenant.append(uuid, { tags: ['status:open'] })).toMatchObject({ version, outcome: 'unchanged' });
    const appended = await (await tenant.read(uuid)).bytes();
    expect(await tenant.create({ bytes: appended })).toMatchObject({ version, outcome: 'unchanged' });
    const ingested = await tenant.ingest(call([audio], uuid, { subject: 'ingested' }));
    const carried = await documentOf(tenant, uuid);
    expect([carried.subject, carried.attachments[0].body === photo]).toEqual(['ingested', true]);
    expect(carried.dialog[0].body === audio.toString('base64url')).toBe(true);
    const replacement = call([audio], uuid, { subject: 'replaced' });
    await tenant.replace(replacement, ingested.version);
    await expectStored(tenant, replacement);
    expect((await keptBytes(sql)) - before).toBeLessThan(10_000);
  });

  test('that came gzipped is shared until an append removes text, which a purge then destroys', async () => {
    const { tenant, sql, store, clock } = await arrange(kind, { retentionDefault: '0d' });
    const { uuid, bytes } = call([audio, noise(90_000, 3)]);
    await tenant.create({ bytes: gzipSync(bytes, { level: 1 }) });
    const [{ blob: gzip }] = await sql('SELECT blob FROM blob_parts WHERE part = 1');
    const before = await keptBytes(sql);
    await tenant.append(uuid, { tags: ['status:open'] });
    expect((await keptBytes(sql)) - before).toBeLessThan(10_000);
    expect((await documentOf(tenant, uuid)).dialog).toEqual(JSON.parse(bytes).dialog);

    await tenant.append(uuid, { removeTags: ['first'] });
    clock.now += 1000;
    expect((await store.sweep(RARELY)).purged).toBe(2);
    expect(await sql('SELECT 1 FROM blob_parts WHERE blob = $1', gzip)).toEqual([]);
    expect((await documentOf(tenant, uuid)).dialog).toEqual(JSON.parse(bytes).dialog);
  });

  test('stays exactly as long as a kept version needs it', async () => {
    const { tenant, sql, store, clock } = await arrange(kind, { retentionDefault: '0d' });
    const sounds = [0, 1, 2].map((seed) => noise(400_000 + seed * 30_000, seed));
    const picks = fc.array(fc.nat(2), { minLength: 1, maxLength: 3 });
    const steps = fc.array(fc.oneof(picks, fc.constantFrom('tag', 'sweep')), { maxLength: 6 });
    const property = fc.asyncProperty(picks, steps, async (first, steps) => {
      const withSounds = (picked, uuid?) =>
        call(
          picked.map((index) => sounds[index]),
          uuid,
        );
      let { uuid, version } = await tenant.create(withSounds(first));
      let current = first;
      for (const [index, step] of [...steps, 'sweep'].entries()) {
        clock.now += 1000;
        if (step === 'tag') ({ version } = await tenant.append(uuid, { tags: [`step:${index}`] }));
        else if (step !== 'sweep') {
          ({ version } = await tenant.replace(withSounds(step, uuid), version));
          current = step;
        } else {
          await store.sweep(RARELY);
          const needed = [...new Set(current)].reduce((sum, index) => sum + sounds[index].length, 0);
          expect(Math.abs((await keptBytes(sql)) - needed)).toBeLessThan(20_000);
          expect((await store.check()).summary.problems).toBe(0);
        }
      }
      await tenant.delete(uuid);
      expect(await leftovers(sql)).toEqual([]);
    });
    await fc.assert(property, { seed: 16, numRuns: 6 });
  }, 60_000);

  test('leaves nothing behind if it is refused, broken off or abandoned', async () => {
    const { store, id, tenant, sql } = await arrange(kind);
    const { bytes } = call([noise(6_000_000, 4)]);
    const late = (act) => streamOf(bytes, (offset) => offset === 7_000_000 && act());
    expect(await refusal(tenant.create({ bytes: streamOf(bytes.subarray(0, -1)) }))).toBe('not-json');
    expect(await refusal(tenant.create({ bytes: late(() => Promise.reject('hung up')) }))).toBe('hung up');
    const leaving = new AbortController();
    const abandoned = store.tenant(id, ACTOR, { signal: leaving.signal });
    expect(await refusal(abandoned.create({ bytes: late(() => leaving.abort('left')) }))).toBe('left');
    expect(await leftovers(sql)).toEqual([]);
    expect(await summary(tenant.audit)).toEqual([]);
  });

  test('may take hours to arrive, but not stall for one', async () => {
    const { store, tenant, clock, sql } = await arrange(kind);
    const slowly = (minutes) =>
      streamOf(call([noise(6_000_000, 5)]).bytes, (offset) => {
        if (offset % 1_000_000 > 0) return;
        clock.now += minutes * MINUTE;
        return store.sweep(RARELY);
      });
    expect(await refusal(tenant.create({ bytes: slowly(61) }))).toBe('unavailable');
    expect(await leftovers(sql)).toEqual([]);
    expect(await tenant.create({ bytes: slowly(25) })).toMatchObject({ outcome: 'created' });
  });

  test('whose chunks are swapped is damaged, in every version that shares it', async () => {
    const { tenant, sql, store } = await arrange(kind);
    const first = await tenant.create(call([audio]));
    const second = await tenant.append(first.uuid, { tags: ['a:b'] });
    await sql('UPDATE chunks SET sealed = (SELECT sealed FROM chunks WHERE chunk = 6 LIMIT 1) WHERE chunk = 7');
    expect(await refusal((await tenant.read(first.uuid)).bytes())).toBe('damaged');
    expect((await store.check()).tenants[0].damaged).toEqual([first.version, second.version]);
  });

  test.each(['replace', 'ingest'])('that is damaged is repaired when %s brings it again', async (how) => {
    const { tenant, sql, store } = await arrange(kind);
    const other = noise(400_000, 7);
    const { uuid, version } = await tenant.create(call([audio, other]));
    await sql('DELETE FROM chunks WHERE chunk = 7');
    const before = await keptBytes(sql);
    const again = call([audio, other], uuid, { subject: 'again' });
    await tenant[how](again, how === 'replace' ? version : {});
    await expectStored(tenant, again);
    expect((await store.check()).tenants[0].damaged).toEqual([version]);
    expect((await keptBytes(sql)) - before).toBeLessThan(audio.length + 20_000);
  });

  test('is still shared after a rotation, a backup and a restore', async () => {
    const { tenant, admin, id, options } = await arrange(kind);
    const sent = call([audio]);
    const { version } = await tenant.create(sent);
    await tenant.append(sent.uuid, { tags: ['a:b'] });
    await admin.rotateTenantKey(id);
    const folder = join(temporaryFolder(), 'backup');
    await admin.backup(folder);
    const database = await emptyDatabase(kind);
    await restoreBackup({ from: folder, database, masterKey: options.masterKey, actor: 'cli' });
    const restored = await openStore({ ...options, database });
    onTestFinished(() => restored.close());
    expect(
      (await (await restored.tenant(id, ACTOR).legalRead(sent.uuid, { version })).bytes()).equals(sent.bytes),
    ).toBe(true);
    expect(await keptBytes((text) => runSql(database, text))).toBeLessThan(audio.length * 1.1);
  });
});

test('a refused upload is answered though its objects cannot be removed, and the sweep removes them', async () => {
  const { tenant, sql, store } = await arrange('SQLite');
  const stall = (_name, signal?) => new Promise((_, reject) => signal?.addEventListener('abort', reject));
  const remove = vi.spyOn(ChunkTable.prototype, 'remove').mockImplementation(stall);
  onTestFinished(() => remove.mockRestore());
  expect(await refusal(tenant.create({ bytes: call([noise(600_000, 1)]).bytes.subarray(0, -1) }))).toBe('not-json');
  remove.mockRestore();
  await store.sweep(RARELY);
  expect(await leftovers(sql)).toEqual([]);
}, 20_000);

test('gzip that was admitted by the size that was sent reserves what inflating it takes', async () => {
  const { store, id } = await arrange('SQLite');
  const budget = new MemoryBudget({ bytes: 2 ** 27, waitSeconds: 5 });
  const memory = new Reservation(budget, id);
  const bytes = gzipSync(call([noise(200_000, 1), Buffer.alloc(3_000_000)]).bytes);
  await memory.stream(bytes.length);
  await store.tenant(id, ACTOR, { memory }).create({ bytes: streamOf(bytes) });
  expect(budget.inFlight).toBe(UPLOAD_MEMORY_BYTES);
  memory.release();
  expect(budget.inFlight).toBe(0);
});

test('checking the signatures of a large payload reserves memory for it', async () => {
  const { store, id, tenant } = await arrange('SQLite');
  const { uuid, bytes } = call([noise(600_000, 1)]);
  await tenant.create({ bytes: signed(bytes) });
  const budget = new MemoryBudget({ bytes: 2 ** 27, waitSeconds: 5 });
  const acquire = vi.spyOn(budget.work, 'acquire');
  await (await store.tenant(id, ACTOR, { memory: new Reservation(budget, id) }).read(uuid)).parse('maskedJson');
  expect(acquire.mock.calls[0]?.[1]).toBeGreaterThan(bytes.length);
});

test('an append to a call that is purged meanwhile finds it gone, not damaged', async () => {
  const { tenant } = await arrange('SQLite', { retentionDefault: '0d' });
  const { uuid } = await tenant.create(call([noise(600_000, 1)]));
  const get = vi.spyOn(ChunkTable.prototype, 'get').mockImplementationOnce(async function (...range) {
    await tenant.delete(uuid);
    return this.get(...range);
  });
  onTestFinished(() => get.mockRestore());
  expect(await refusal(tenant.append(uuid, { tags: ['a:b'] }))).toBe('gone');
});

test.each([
  ['unbroken', (audio) => audio.toString('base64url')],
  ['wrapped', (audio) => audio.toString('base64').replace(/.{76}/g, '$&\n')],
])('a stray character in %s base64 does not cut the audio short', async (_, encode) => {
  const { tenant } = await arrange('SQLite');
  const audio = noise(1_000_001, 8);
  const base64 = encode(audio);
  for (const at of [1_200_000, 1_200_001, 1_200_002, 1_200_003, base64.length]) {
    const body = `${base64.slice(0, at)} !${base64.slice(at)}`;
    const dialog = [{ type: 'recording', mediatype: 'audio/wav', encoding: 'base64', body }];
    const { uuid } = await tenant.create(call([], undefined, { dialog }));
    const recording = await (await tenant.read(uuid)).recording(0);
    expect(recording.size).toBe(audio.length);
    for (const range of [[0], [880_001, 900_002], [950_000, 950_007]]) {
      expect((await recording.read(...range)).equals(audio.subarray(...range))).toBe(true);
    }
  }
});

const inPaddedPieces = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.toString('base64', index * size, (index + 1) * size),
  );

test.each([
  ['too short to cut', 5000, 160, ''],
  ['of one byte', 60_000, 1, ''],
  ['that are short', 2_000_001, 160, ''],
  ['that end where a read does', 2_000_001, 49_151, ''],
  ['that are long', 2_000_001, 900_001, ''],
  ['on lines', 2_000_001, 3200, '\r\n'],
  ['with spaces between', 2_000_001, 900_001, ' '],
])('audio in separately padded pieces %s plays whole', async (_, size, pieceSize, separator) => {
  const { tenant } = await arrange('SQLite');
  const audio = noise(size, 9);
  const joined = inPaddedPieces(audio, pieceSize).join(separator);
  const stray = (joined.length >> 1) + 1;
  for (const body of [joined, `${joined.slice(0, stray)}!${joined.slice(stray)}`]) {
    const dialog = [{ type: 'recording', mediatype: 'audio/wav', encoding: 'base64', body }];
    const { uuid } = await tenant.create(call([], undefined, { dialog }));
    const recording = await (await tenant.read(uuid)).recording(0);
    expect(recording.size).toBe(size);
    for (const range of [[0], [159, 4000], [780_001, 1_600_002], [1_700_000, 1_700_007], [size - 2]]) {
      expect((await recording.read(...range)).equals(audio.subarray(...range))).toBe(true);
    }
  }
});

test('text in separately padded pieces is read whole', async () => {
  const { tenant } = await arrange('SQLite');
  const body = inPaddedPieces(Buffer.from('We talked it over, and chose Zanzibar.'), 10).join('');
  const dialog = [{ type: 'text', mediatype: 'text/plain', encoding: 'base64', body }];
  const { uuid } = await tenant.create(call([], undefined, { dialog }));
  expect(String(await (await tenant.read(uuid)).transcript())).toContain('We talked it over, and chose Zanzibar.');
});

test('base64 text beside a recording stays searchable', async () => {
  const { tenant } = await arrange('SQLite');
  const body = Buffer.from(`${'We talked it over. '.repeat(9000)} Zanzibar`).toString('base64url');
  await tenant.create(
    call([randomBytes(500_000)], undefined, { attachments: [{ type: 'note', encoding: 'base64url', body }] }),
  );
  expect((await tenant.searchMasked({ query: 'zanzibar' })).vcons).toHaveLength(1);
});

test('a new version opens as many keys after 200 versions as after 100', async () => {
  const { tenant } = await arrange('SQLite');
  const uuid = randomUUID();
  const resend = (turn) =>
    tenant.ingest({ bytes: Buffer.from(JSON.stringify({ uuid, subject: `turn ${1000 + turn}` })) });
  const unwrap = vi.spyOn(Tenant.prototype, 'unwrap');
  onTestFinished(() => unwrap.mockRestore());
  const keysOpened = [];
  for (let turn = 0; turn <= 200; turn++) {
    unwrap.mockClear();
    await resend(turn);
    keysOpened.push(unwrap.mock.calls.length);
  }
  expect(keysOpened[200]).toBeLessThan(keysOpened[100] + 3);
  expect(await resend(3)).toMatchObject({ outcome: 'unchanged' });
});

test('a chat too long to read is kept and counted, and stops no search', async () => {
  const { tenant, store, admin, id } = await arrange('SQLite');
  const uuid = randomUUID();
  const chat = { uuid, bytes: gzipSync(JSON.stringify({ uuid, dialog: Array(200_001).fill({ body: 'refund' }) })) };
  await Promise.all([tenant.create(chat), tenant.create(call([]))]);
  await expectStored(tenant, chat);
  expect(await refusal((await tenant.read(uuid)).transcript())).toBe('too-large');
  await admin.setSearch(id, 'index');
  expect((await store.updateSearchIndexes()).failures).toEqual([]);
  expect(await tenant.searchMasked({ query: 'refund' })).toMatchObject({ vcons: [{}], unsearched: { partly_read: 1 } });
});

test('paging through a gzipped call reads each of its parts about once', async () => {
  const { tenant } = await arrange('SQLite');
  const { uuid, bytes } = call([noise(5_000_000, 6)]);
  await tenant.create({ bytes: gzipSync(bytes, { level: 1 }) });
  const get = vi.spyOn(ChunkTable.prototype, 'get');
  onTestFinished(() => get.mockRestore());
  for (let start = 0; start < bytes.length; start += 400_000) {
    const page = await (await tenant.read(uuid)).text.read(start, start + 500_000);
    expect(page.equals(bytes.subarray(start, start + 500_000))).toBe(true);
  }
  expect(get).toHaveBeenCalledTimes(3);
});
