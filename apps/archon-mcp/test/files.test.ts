import { randomBytes } from 'node:crypto';
import { fileCid } from '@strongroom/did-cid';
import { mergeData } from '@strongroom/keymaster';
import { expect, test } from 'vitest';
import { behindProxy } from './support/proxy.ts';
import { createWorld } from './support/world.ts';

const GIF = 'R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';
const provenance = expect.stringContaining('someone else');
const text = (data, more) => ({ encoding: 'utf8', data, ...more });
const SVG = text('<svg xmlns="http://www.w3.org/2000/svg" width="4" height="3"/>');

test('a small file comes inline, and keeps its name through an update', async () => {
  const [alice, bob] = await createWorld().people('alice', 'bob');
  const id = await alice.call('create_asset_file', { file: text('hello', { name: 'a.txt' }), alias: 'a' });
  expect(await alice.call('update_asset_file', { id: 'a', file: text('again') })).toBe(true);
  const resource = { uri: id, mimeType: 'text/plain', blob: btoa('again') };
  expect(await alice.result('get_asset_file', { id: 'a' })).toEqual({
    content: [
      { type: 'resource', resource },
      { type: 'text', text: '{"name":"a.txt","mimeType":"text/plain","text":"again"}' },
      { type: 'text', text: expect.stringMatching(/^provenance: /) },
    ],
    structuredContent: { name: 'a.txt', mimeType: 'text/plain', text: 'again', provenance },
  });
  expect((await bob.sdk.readResource({ uri: id })).contents).toEqual([resource]);
  expect(await bob.call('get_asset_file', { id: alice.did })).toBeNull();
  expect(await bob.call('get_asset_image', { id })).toBeNull();
});

test.each([
  [undefined, 16_384, 'resource'],
  [undefined, 16_385, 'resource_link'],
  [undefined, 0, 'resource'],
  ['0', 0, 'resource_link'],
  ['1000000', 20_000, 'resource'],
])('with the inline limit %s, %i bytes come as a %s', async (limit, size, type) => {
  const alice = await createWorld().person('alice', { env: { ARCHON_MCP_INLINE_LIMIT: limit } });
  const id = await alice.call('create_asset_file', { file: text('x'.repeat(size)) });
  expect((await alice.result('get_asset_file', { id })).content[0].type).toBe(type);
});

test('a linked file is not fetched, and its ranges share one download', async () => {
  const { user, proxy } = await behindProxy(createWorld(), 'alice');
  const bytes = Buffer.concat([Buffer.from('%PDF-1.7\n'), randomBytes(300_000)]);
  const id = await user.call('create_asset_file', { file: { name: 'big', data: bytes.toString('base64') } });
  const downloads = () => proxy.requests.filter((route) => route.startsWith('GET /ipfs'));
  const about = { name: 'big', mimeType: 'application/pdf' };
  const { content, structuredContent } = await user.result('get_asset_file', { id });
  expect(content[0]).toEqual({ type: 'resource_link', uri: id, ...about, size: bytes.length });
  expect(structuredContent).toEqual({ ...about, bytes: bytes.length, linked: true, provenance });
  expect(downloads()).toEqual([]);

  const parts = [];
  for (let offset = 0; offset !== undefined; ) {
    const part = await user.result('get_asset_file', { id, offset });
    parts.push(Buffer.from(part.content[0].resource.blob, 'base64'));
    offset = part.structuredContent.nextOffset;
  }
  expect(parts).toHaveLength(5);
  expect(Buffer.concat(parts).equals(bytes)).toBe(true);
  expect(downloads()).toHaveLength(1);
  await expect(user.call('get_asset_file', { id, offset: 400_000 })).rejects.toThrow('past the end');
});

test.each([
  [text('{"a":1}'), 'application/json'],
  [text('naïve'), 'application/octet-stream'],
  [text('# naïve', { mimeType: 'text/markdown' }), 'text/markdown'],
  [{ data: GIF, mimeType: 'text/plain' }, 'image/gif'],
  [{ data: 'aGVs\r\nbG8', encoding: 'base64' }, 'text/plain'],
])('%j is recorded as %s', async (file, type) => {
  const alice = await createWorld().person('alice');
  const id = await alice.call('create_asset_file', { file });
  expect((await alice.call('get_asset', { id })).file).toMatchObject({ filename: 'file', type });
});

test.each(['hello', 'hello world', 'aGk=aGk='])('%j is refused as base64', async (data) => {
  const alice = await createWorld().person('alice');
  await expect(alice.call('create_asset_file', { file: { data } })).rejects.toThrow('not base64');
});

test('an image comes as an image, under its real media type', async () => {
  const alice = await createWorld().person('alice');
  const id = await alice.call('create_asset_image', { file: { name: 'dot', data: GIF } });
  const { content, structuredContent } = await alice.result('get_asset_image', { id });
  expect(content[0]).toEqual({ type: 'image', data: GIF, mimeType: 'image/gif' });
  expect(structuredContent).toEqual({ name: 'dot', mimeType: 'image/gif', image: { width: 1, height: 1 }, provenance });

  expect(await alice.call('update_asset_image', { id, file: SVG })).toBe(true);
  const asArchonWritesIt = { ...(await alice.call('get_asset', { id })).file, type: 'image/svg' };
  await mergeData(await alice.session(), id, { file: asArchonWritesIt });
  const svg = { name: 'dot', mimeType: 'image/svg+xml', image: { width: 4, height: 3 } };
  expect(await alice.call('get_asset_image', { id })).toEqual(svg);

  await expect(alice.call('update_asset_image', { id, file: text('words') })).rejects.toThrow('not an image');
  await alice.call('update_asset_file', { id, file: text('words') });
  expect(await alice.call('get_asset_image', { id })).toBeNull();
});

test("an update of someone else's file publishes nothing", async () => {
  const world = createWorld();
  const [alice, bob] = await world.people('alice', 'bob');
  const id = await alice.call('create_asset_file', { file: text('hers') });
  await expect(bob.call('update_asset_file', { id, file: text('his') })).rejects.toThrow('Unknown ID');
  await expect(world.node.getBlob(await fileCid(Buffer.from('his')))).rejects.toMatchObject({ code: 'not_found' });
});

test.each([
  [[200, 'HELLO'], 'do not match the CID'],
  [[200, 'x'.repeat(11 * 2 ** 20)], 'sent more than 10485760 bytes'],
  [[500, 'Error: block was not found'], 'block was not found'],
])('bytes that are wrong or missing are an error that names the CID: %#', async (answer, cause) => {
  const { user, proxy } = await behindProxy(createWorld(), 'alice');
  const id = await user.call('create_asset_file', { file: text('hello') });
  proxy.intercept = ({ route }) => (route.startsWith('GET /ipfs') ? answer : undefined);
  const error = new RegExp(`Asset data is unavailable for ${id} \\(CID: bafkreibm6jg3\\w+\\).*${cause}`);
  await expect(user.call('get_asset_file', { id })).rejects.toThrow(error);
  await expect(user.sdk.readResource({ uri: id })).rejects.toThrow(error);
});
