import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'node:tls';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { unfence } from './support/client.ts';
import { ownServer, useServer } from './support/server.ts';
import { certificate } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

const MiB = 2 ** 20;
const callWith = (audio) =>
  newVcon({
    dialog: [{ type: 'recording', mediatype: 'audio/wav', encoding: 'base64url', body: audio.toString('base64url') }],
  });

describe('a call larger than a JSON body may be', () => {
  const server = useServer();
  const audio = randomBytes(13 * MiB);

  test.for(['/vcons', '/ingest', '/import'])('is stored by %s, and read back byte for byte', async (path) => {
    const client = await server.tenant();
    const vcon = callWith(audio);
    const sent = Buffer.from(JSON.stringify(vcon));
    expect((await client.request('POST', path, sent)).outcome).toBe(201);
    expect((await client.get(`/vcons/${vcon.uuid}`)).bytes.equals(sent)).toBe(true);
    const { headers, bytes } = await client.request('HEAD', `/vcons/${vcon.uuid}`);
    expect([Number(headers['content-length']), bytes.length]).toEqual([sent.length, 0]);
  });

  test('is inflated on the way in under Content-Encoding', async () => {
    const client = await server.tenant();
    const vcon = callWith(Buffer.alloc(13 * MiB));
    const sent = JSON.stringify(vcon);
    expect((await client.request('POST', '/vcons', gzipSync(sent), { 'content-encoding': 'gzip' })).outcome).toBe(201);
    expect((await client.get(`/vcons/${vcon.uuid}`)).text === sent).toBe(true);
  });

  test('is too large for /mcp and other JSON routes, with or without a length', async () => {
    const client = await server.tenant();
    const padded = '{}'.padEnd(16 * MiB + 1);
    expect((await client.request('POST', '/mcp', padded)).outcome).toBe('too-large');
    const { outgoing, answer } = client.open('POST', '/search');
    outgoing.write(padded);
    outgoing.end();
    expect((await answer).outcome).toBe('too-large');
  });

  test('is read by an agent without its media', async () => {
    const client = await server.tenant();
    const vcon = callWith(audio);
    await client.store(vcon);
    for (const tool of ['vcon_get', 'legal_get']) {
      const page = await client.tool(tool, { uuid: vcon.uuid, omit_media: true });
      expect(page).toMatchObject({ media_omitted: true, truncated: false });
      const dialog = [{ ...vcon.dialog[0], body: expect.stringContaining('left out') }];
      expect(JSON.parse(unfence(page.vcon))).toEqual({ ...vcon, dialog });
    }
  });

  test('is not replaced by its text without the media', async () => {
    const client = await server.tenant();
    const vcon = callWith(audio.subarray(0, 10_000));
    const version = await client.store(vcon);
    const page = await client.tool('vcon_get', { uuid: vcon.uuid, omit_media: true });
    const { detail } = await client.tool('vcon_replace', { uuid: vcon.uuid, version, vcon: unfence(page.vcon) });
    expect(detail).toContain('use vcon_append');
    expect((await client.get(`/vcons/${vcon.uuid}`)).version).toBe(version);
  });

  test('is played by Range', async () => {
    const client = await server.tenant();
    const vcon = callWith(audio);
    const version = await client.store(vcon);
    const play = (headers) => client.request('GET', `/vcons/${vcon.uuid}/audio?dialog=0`, undefined, headers);
    const size = audio.length;

    for (const [range, start, end] of [
      ['0-0', 0, 1],
      ['1000001-3000000', 1_000_001, 3_000_001],
      [`${size - 5}-`, size - 5, size],
      ['-7', size - 7, size],
      [`${size - 2}-${size * 2}`, size - 2, size],
    ]) {
      const { status, headers, bytes } = await play({ range: `bytes=${range}`, 'if-range': `"${version}"` });
      expect([status, headers['content-range']]).toEqual([206, `bytes ${start}-${end - 1}/${size}`]);
      expect(bytes.equals(audio.subarray(start, end))).toBe(true);
    }
    const longSuffix = { range: `bytes=-${size + 1}` };
    for (const headers of [
      {},
      longSuffix,
      { range: 'bytes=0-1,5-6' },
      { range: 'bytes=0-1', 'if-range': '"another"' },
    ]) {
      const whole = await play(headers);
      expect([whole.status, whole.headers['accept-ranges'], whole.bytes.equals(audio)]).toEqual([200, 'bytes', true]);
    }
    const past = await play({ range: `bytes=${size}-` });
    expect([past.outcome, past.headers['content-range']]).toEqual(['bad-range', `bytes */${size}`]);
  });
});

test("an operator's own limit binds streams too", async () => {
  const client = await (await ownServer({ settings: { limits: { body: MiB } } })).tenant();
  const { outgoing, answer } = client.open('POST', '/vcons');
  outgoing.write(JSON.stringify(callWith(randomBytes(MiB))));
  outgoing.end();
  expect((await answer).outcome).toBe('too-large');
  expect((await client.get('/vcons')).json.vcons).toEqual([]);
});

test('a steady upload may outlast the time limit, and one that trickles may not', async () => {
  const client = await (await ownServer({ settings: { limits: { timeouts: { read: 1 } } } })).tenant();
  async function upload(bytesAtOnce) {
    const { outgoing, answer } = client.open('POST', '/vcons');
    outgoing.write(JSON.stringify(newVcon()));
    for (let step = 0; step < 25; step++) await sleep(100, outgoing.write(' '.repeat(bytesAtOnce)));
    outgoing.end();
    return (await answer).outcome;
  }
  expect(await Promise.all([upload(10_000), upload(1)])).toEqual([201, 'timeout']);
});

describe('a client that leaves', () => {
  test('in mid-upload stores nothing, and is on record', async () => {
    const server = await ownServer();
    const client = await server.tenant();
    const { outgoing, answer } = client.open('POST', '/vcons');
    outgoing.write(JSON.stringify(callWith(randomBytes(4 * MiB))).slice(0, -9), () => outgoing.destroy());
    await expect(answer).rejects.toThrow();
    const last = async () => (await server.records(client.tenant)).at(-1);
    await expect
      .poll(last, { timeout: 20_000 })
      .toMatchObject({ action: 'create', status: expect.toBeOneOf([400, 499]) });
    expect((await client.get('/vcons')).json.vcons).toEqual([]);
  });

  test.for([
    ['HTTP', 'GET', '/search?query=x', undefined],
    ['MCP', 'POST', '/mcp', '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"vcon_search"}}'],
  ])('cancels the work that it asked for by %s, and is on record once', async ([, method, path, body]) => {
    const server = await ownServer();
    const client = await server.tenant();
    const { outgoing, answer } = client.open(method, path, { 'content-type': 'application/json' });
    const tenant = vi.spyOn(server.store, 'tenant').mockImplementation((_id, _actor, { signal }) => ({
      async search() {
        outgoing.destroy();
        await once(signal, 'abort');
        throw signal.reason;
      },
    }));
    onTestFinished(() => tenant.mockRestore());
    outgoing.end(body);
    await expect(answer).rejects.toThrow();
    const searches = async () => (await server.records(client.tenant)).filter(({ action }) => action === 'search');
    await expect.poll(searches, { timeout: 20_000 }).toMatchObject([{ status: 499 }]);
  });

  test("does not cancel a webhook's delivery", async () => {
    const server = await ownServer();
    const client = await server.tenant();
    const vcon = newVcon();
    const body = JSON.stringify(vcon);
    const socket = connect({ ...server.running.address, ca: certificate.cert }).on('error', () => {});
    const head = `POST /ingest HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${client.token}`;
    socket.resume().end(`${head}\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    await expect.poll(async () => (await client.get(`/vcons/${vcon.uuid}`)).status, { timeout: 20_000 }).toBe(200);
  });
});
