import { expect, test } from 'vitest';
import { binaryFile, textFile } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

async function vault(env = {}) {
  const alice = await createWorld().person('alice', { env });
  const id = await alice.call('create_vault');
  return {
    put: (item) => alice.call('add_vault_item', { id, item }),
    get: async (item, range) => (await alice.result('get_vault_item', { id, item, ...range })).structuredContent,
  };
}

test('a token that is base64 only by chance needs an encoding', async () => {
  const { put, get } = await vault();
  for (const data of [`ghp_16C7${'a'.repeat(32)}`, 'sk-live-abcd', 'aGVsbG8', 'aGVs\nbG8=']) {
    await expect(put({ name: 'token', data })).rejects.toThrow('could be text or base64. Set "encoding"');
    await put({ name: 'token', data, encoding: 'utf8' });
    expect((await get('token')).text).toBe(data);
  }
  await put({ name: 'plain', data: 'aGVsbG8=' });
  await put({ name: 'declared', data: 'Pz8_', encoding: 'base64' });
  expect([(await get('plain')).text, (await get('declared')).text]).toEqual(['hello', '???']);
});

test('a path is not stored in place of its file', async () => {
  const { put } = await vault();
  for (const item of [
    { data: '/home/me/report.pdf' },
    { data: '/tmp/abc/rep' },
    { name: 'report.pdf', data: 'report.pdf' },
    textFile('report.pdf', '/data/q3.pdf\n'),
    textFile('tax.pdf', 'C:\\Users\\me\\My Documents\\2029.pdf'),
    textFile(undefined, '~/notes'),
    { data: 'docs/report.pdf' },
    textFile('q3.pdf', 'Documents\\report.pdf'),
    { ...textFile('scan', 'file:///scans/1.png'), mimeType: 'image/png' },
  ]) {
    await expect(put(item), item.data).rejects.toThrow('data is a file path, and this server reads no files');
  }
});

test('a bare file name or a data: URL is not simply advised to become text', async () => {
  await expect((await vault()).put({ data: 'data:text/plain;base64,aGk=' })).rejects.toThrow('after its comma');
  await expect((await vault()).put({ data: 'report.pdf' })).rejects.toThrow(
    /If it names a file, send the file's content/,
  );
});

test('text that only looks like a path is stored', async () => {
  const { put, get } = await vault();
  for (const item of [
    textFile('log-folder', '/var/log/app.log'),
    textFile('remote.txt', 'example.com/me/repo.git'),
    textFile('note.txt', 'see docs/a.md'),
    textFile('a.js', '// see a.md'),
    textFile('link.txt', 'https://example.com/link.txt'),
    textFile('paths.txt', '/etc/a.conf\n/etc/b.conf'),
  ]) {
    await put(item);
    expect((await get(item.name)).text).toBe(item.data);
  }
  expect(await put({ name: 'photo.jpg', data: '/9j/4AAQSkZJRg==' })).toBe(true);
});

test('text over the inline limit is read in parts that join up, and bytes are never text', async () => {
  const { put, get } = await vault({ ARCHON_MCP_INLINE_LIMIT: '10' });
  const whole = '\ufeffGrüße, 世界 🗝️ and more';
  await put(textFile('long', whole));
  const unranged = await get('long');
  expect(unranged.text).toBeUndefined();
  expect(unranged.notes).toEqual([expect.stringContaining('a length of at most 10')]);
  let joined = '';
  for (let offset = 0; offset !== undefined; ) {
    const part = await get('long', { offset, length: 5 });
    joined += part.text;
    offset = part.nextOffset;
  }
  expect(joined).toBe(whole);

  for (const bytes of [Buffer.from([0xff, 0x41]), Buffer.from([0x41, 0])]) {
    await put(binaryFile('bytes', bytes));
    expect(Object.keys(await get('bytes'))).toEqual(['name', 'mimeType', 'provenance']);
  }
});
