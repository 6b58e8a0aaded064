import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'node:tls';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ownServer } from './support/server.ts';
import { certificate } from './support/site.ts';
import { LONG, peakMiB, prepareSite, scale } from './support/trial.ts';
import { newVcon } from './support/vcons.ts';

const KiB = 1024;
const MiB = KiB * KiB;

const sized = (bytes) => JSON.stringify(newVcon()).padEnd(bytes);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function gauge({ operator }, name) {
  return Number(new RegExp(`^vcon_${name} (\\d+)$`, 'm').exec((await operator.get('/metrics')).text)[1]);
}
const settles = (server, name) => expect.poll(() => gauge(server, name), { timeout: 20_000 });

/** Sends the start of a body and stalls. */
function stall(client, declared, sent) {
  const body = sized(declared);
  const { outgoing, answer } = client.open('POST', '/vcons', { 'content-length': declared });
  outgoing.write(body.slice(0, sent));
  const outcome = answer.then((answered) => answered.outcome).catch((error) => error.code);
  return { outcome, finish: () => outgoing.end(body.slice(sent)), quit: () => outgoing.destroy() };
}

describe('the memory budget', () => {
  const limits = { in_flight: 2 * MiB };

  test("slow senders hold up neither small requests nor another tenant's large ones", async () => {
    const server = await ownServer({ settings: { limits } });
    const [slow, other] = [await server.tenant(), await server.tenant()];
    const senders = times(6, () => stall(slow, MiB, 200 * KiB));
    await settles(server, 'requests_queued').toBe(5);
    expect(await gauge(server, 'bytes_in_flight')).toBe(MiB);
    await slow.store(newVcon());
    await other.store(sized(MiB));

    for (const [index, sender] of senders.entries()) (index % 2 ? sender.finish : sender.quit)();
    const outcomes = await Promise.all(senders.map(({ outcome }) => outcome));
    expect(outcomes.filter((outcome) => outcome === 201)).toHaveLength(3);
    await settles(server, 'bytes_in_flight').toBe(0);
  });

  test('a slow reader holds memory until it leaves, and whoever waits too long for it is refused', async () => {
    const server = await ownServer({ settings: { limits: { ...limits, timeouts: { read: 2 } } } });
    const client = await server.tenant();
    const vcon = newVcon({ audio: 'A'.repeat(12 * MiB) });
    await server.store.tenant(client.tenant, 'cli').create({ bytes: Buffer.from(JSON.stringify(vcon)) });
    const reader = connect({ host: '127.0.0.1', port: client.port, ca: certificate.cert }).pause();
    reader.write(
      `GET /vcons/${vcon.uuid} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${client.token}\r\n\r\n`.repeat(2),
    );
    await settles(server, 'bytes_in_flight').toBe(MiB);

    const waiters = [client.request('POST', '/vcons', sized(200 * KiB)), client.get(`/vcons/${vcon.uuid}`)];
    for (const waiter of waiters) expect((await waiter).outcome).toBe('at-capacity');
    reader.destroy();
    await settles(server, 'bytes_in_flight').toBe(0);
  });

  test('small vCons that inflate far inside a signature wait like large ones', async () => {
    const server = await ownServer({ settings: { limits } });
    const client = await server.tenant();
    const holder = stall(client, MiB, 200 * KiB);
    await settles(server, 'bytes_in_flight').toBe(MiB);
    const sending = times(2, () => {
      const payload = gzipSync(sized(2 * MiB)).toString('base64url');
      return client.request('POST', '/vcons', { payload, signatures: [] });
    });
    await settles(server, 'requests_queued').toBe(2);
    await client.store(newVcon());
    holder.finish();
    expect((await Promise.all(sending)).map(({ status }) => status)).toEqual([201, 201]);
  });

  test('a body arrives whole whatever its pieces, with or without a length', async () => {
    const client = await (await ownServer({ settings: { limits } })).tenant();
    for (const size of [5 * KiB, 128 * KiB, 128 * KiB + 1, 700 * KiB]) {
      for (const headers of [{}, { 'content-length': size }]) {
        const vcon = newVcon({ audio: randomBytes(size / 2 - 200).toString('hex') });
        const body = JSON.stringify(vcon).padEnd(size);
        const { outgoing, answer } = client.open('POST', '/vcons', headers);
        for (let at = 0; at < size; at += 1 + at) outgoing.write(body.slice(at, 2 * at + 1));
        outgoing.end();
        expect((await answer).outcome).toBe(201);
        expect((await client.get(`/vcons/${vcon.uuid}`)).text === body).toBe(true);
      }
    }
  });
});

test('on a full listener, a newcomer takes the place of a slow client, and not of one who is sending', async () => {
  const server = await ownServer({ settings: { limits: { connections: 3 } } });
  const client = await server.tenant();
  const sending = stall(client, MiB, 100 * KiB);
  const trickling = stall(client, MiB, 1);
  const silent = connect({ host: '127.0.0.1', port: client.port, ca: certificate.cert }).on('error', () => {});
  onTestFinished(() => void silent.destroy());
  await once(silent.resume(), 'secureConnect');
  const closed = new Promise((resolve) => silent.on('close', resolve));
  await sleep(2500);

  await Promise.all([client.store(newVcon()), client.store(newVcon())]);
  await closed;
  expect(await trickling.outcome).toBe('ECONNRESET');
  sending.finish();
  expect(await sending.outcome).toBe(201);
});

describe.runIf(process.platform === 'linux')('the server stays under 1 GiB, and answers small requests', () => {
  const head = () => `{"uuid":"${randomUUID()}","audio":"`;
  const audio = Buffer.from(randomBytes(12 * MiB - 300).toString('base64'));
  const mebibyte = gzipSync(Buffer.alloc(MiB, 'A'));
  const zipped = (mebibytes) => Buffer.concat(times(mebibytes, () => mebibyte));
  const bomb = Buffer.concat([gzipSync(head()), zipped(15_000)]);
  const inflatingTo63MiB = () => Buffer.concat([gzipSync(head()), zipped(63), gzipSync('"}')]);
  const nested = Buffer.from('{"a":'.repeat(3 * MiB));
  const crowded = Buffer.from(`","items":[${'{},'.repeat(2_400_000)}0]}`);
  const callHead = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"vcon_store","arguments":{"vcon":';

  /** TLS encrypts a whole write at once, so whole bodies would stall and fill the test's own process. */
  function* inSlices(pieces) {
    for (const piece of pieces)
      for (let at = 0; at < piece.length; at += 256 * KiB) yield piece.slice(at, at + 256 * KiB);
  }

  /** A flood is given a client, and gives the function that makes one request. The pieces of bodies are shared. */
  const posting =
    (piecesOf, headers = {}, path = '/vcons') =>
    (client) =>
    () => {
      const pieces = piecesOf();
      const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
      const { outgoing, answer } = client.open('POST', path, { ...headers, 'content-length': length });
      Readable.from(inSlices(pieces)).pipe(outgoing);
      return answer.then(({ outcome }) => outcome);
    };
  async function fetching(client) {
    const { location } = (await client.request('POST', '/vcons', `${head()}${audio}"}`)).headers;
    return () => client.get(location).then(({ outcome }) => outcome);
  }

  // Deep nesting and millions of values run by default at sizes that would not fit without their queues.
  test.for([
    ['send deep nesting', 80, 'too-deep', posting(() => [nested])],
    ['send 16 MiB vCons', 4, 201, posting(() => [head(), audio, '"}'])],
    ['send gzip bombs', 4, 'too-large', posting(() => [bomb])],
    ['send gzip bombs as an encoding', 4, 'too-large', posting(() => [bomb], { 'content-encoding': 'gzip' })],
    ['send gzip that just fits', 0, 201, posting(() => [inflatingTo63MiB()])],
    [
      'send signed gzip that just fits',
      0,
      201,
      posting(() => [`{"signatures":[],"payload":"${inflatingTo63MiB().toString('base64url')}"}`]),
    ],
    ['send millions of values', 16, 201, posting(() => [head(), crowded])],
    [
      'store 16 MiB by MCP',
      0,
      200,
      posting(() => [callHead + head(), audio, '"}}}}'], { 'content-type': 'application/json' }, '/mcp'),
    ],
    ['fetch 16 MiB', 0, 200, fetching],
  ])('while many connections %s', LONG, async ([, byDefault, expected, prepare], { annotate, skip }) => {
    const connections = scale('TRIAL_CONNECTIONS', byDefault);
    skip(connections === 0, 'it runs only with TRIAL_CONNECTIONS');
    const site = await prepareSite({ settings: { limits: { inflated: 64 * MiB } } });
    const server = await site.serve();
    const requesters = [];
    for (const name of 'abcd') {
      const client = (await site.newTenant(name)).with({ port: server.port });
      // The connections open first, so that the flood comes all at once.
      await Promise.all([
        server.client.get('/health'),
        ...times(Math.ceil(connections / 4), () => client.get('/health')),
      ]);
      requesters.push(await prepare(client));
    }

    async function timeSmallStore() {
      const started = performance.now();
      await server.client.store(newVcon());
      return Math.round(performance.now() - started);
    }
    const idle = [];
    for (; idle.length < 11; await sleep(50)) idle.push(await timeSmallStore());

    let flooding = true;
    const answers = Promise.all(times(connections, (index) => requesters[index % 4]().catch((error) => error.code)));
    void answers.then(() => (flooding = false));
    const waits = [];
    for (; flooding; await sleep(50)) waits.push(await timeSmallStore());

    const outcomes = await answers;
    const served = outcomes.filter((outcome) => outcome === expected).length;
    const median = (list) => list.toSorted((a, b) => a - b)[list.length >> 1];
    const small = `small stores took ${median(waits)} ms (${median(idle)} when idle), and at worst ${Math.max(...waits)}`;
    await annotate(`peak ${peakMiB(server.child)} MiB; ${served} of ${connections} answered ${expected}; ${small}`);
    expect(outcomes.filter((outcome) => outcome !== expected && outcome !== 'at-capacity')).toEqual([]);
    expect(served).toBeGreaterThan(0);
    expect(peakMiB(server.child)).toBeLessThan(1024);
    await settles(server, 'bytes_in_flight').toBe(0);
  });
});
