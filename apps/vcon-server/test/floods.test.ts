import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LONG, peakMiB, prepareSite, scale } from './support/trial.ts';
import { newVcon } from './support/vcons.ts';

// Short forms of the floods that `npm run bench -- floods` times. These assert what is answered, and in what order.

const MiB = 2 ** 20;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** The built server with a flooding tenant, and another whose requests each open a new connection. */
async function scene(settings = {}) {
  const site = await prepareSite({ settings });
  const server = await site.serve();
  const other = await site.newTenant('other');
  const newcomer = () => other.with({ port: server.port });
  return {
    flooder: server.client,
    newcomer,
    async othersAreServed() {
      await newcomer().store(newVcon());
      expect((await newcomer().get('/ready')).status).toBe(200);
    },
    expectBoundedMemory: () => expect(peakMiB(server.child)).toBeLessThan(1024),
  };
}

/** Counts the answers as they come. */
function track(requests) {
  const flood = { answered: 0 };
  const outcomes = Promise.all(requests.map((answer) => answer.finally(() => flood.answered++)));
  return Object.assign(flood, { outcomes: outcomes.then((answers) => answers.map(({ outcome }) => outcome)) });
}

/** Chunked uploads that have sent more than a small body, and go no further until `finish`. */
async function slowUploads(client, count) {
  const uploads = times(count, () => client.open('POST', '/vcons'));
  onTestFinished(() => uploads.forEach(({ outgoing }) => void outgoing.destroy()));
  const start = () => JSON.stringify(newVcon()).padEnd(140 * 1024);
  await Promise.all(uploads.map(({ outgoing }) => new Promise((sent) => outgoing.write(start(), sent))));
  const flood = track(uploads.map(({ answer }) => answer));
  return Object.assign(flood, { finish: () => uploads.forEach(({ outgoing }) => void outgoing.end()) });
}

function hugeChat(mebibytes) {
  const message = '{"type":"text","parties":[0],"body":"hello there"},';
  const messages = message.repeat((mebibytes * MiB) / message.length);
  return gzipSync(`{"uuid":"${randomUUID()}","dialog":[${messages}{"type":"text","body":"needle"}]}`);
}

describe.runIf(process.platform === 'linux')('another tenant is served during', () => {
  test('small gzip bodies that inflate a thousand times', LONG, async () => {
    const { flooder, othersAreServed, expectBoundedMemory } = await scene();
    const count = scale('TRIAL_CONNECTIONS', 20);
    const filler = gzipSync(Buffer.alloc(16 * MiB, 'a '));
    const body = () => Buffer.concat([gzipSync(`{"uuid":"${randomUUID()}","subject":"`), filler, gzipSync('"}')]);
    const requests = times(count, () => flooder.request('POST', '/vcons', body()));
    const flood = track(requests);
    await Promise.race(requests);

    await othersAreServed();
    expect(flood.answered).toBeLessThan(count / 2);
    expect(new Set(await flood.outcomes)).toEqual(new Set([201]));
    expectBoundedMemory();
  });

  test.for([
    ['eight slow chunked uploads', 8, 512],
    ['as many slow uploads as it has connections', scale('TRIAL_CONNECTIONS', 64), scale('TRIAL_CONNECTIONS', 64)],
  ])('%s, which all finish', LONG, async ([, count, connections]) => {
    const { flooder, newcomer, othersAreServed, expectBoundedMemory } = await scene({ limits: { connections } });
    const flood = await slowUploads(flooder, count);

    await othersAreServed();
    await newcomer().store(JSON.stringify(newVcon()).padEnd(2 * MiB));
    expect(flood.answered).toBe(0);
    flood.finish();
    expect(new Set(await flood.outcomes)).toEqual(new Set([201]));
    expectBoundedMemory();
  });

  test('many searches at once through the gzip of a huge chat', LONG, async () => {
    const { flooder, othersAreServed, expectBoundedMemory } = await scene();
    const count = scale('TRIAL_CONNECTIONS', 16);
    await flooder.store(hugeChat(scale('TRIAL_CHAT_MIB', 2)));
    const requests = times(count, () => flooder.get('/search?query=needle'));
    const flood = track(requests);
    await Promise.race(requests);

    await othersAreServed();
    expect(flood.answered).toBeLessThan(count);
    for (const request of requests) expect((await request).json.vcons).toHaveLength(1);
    expectBoundedMemory();
  });
});
