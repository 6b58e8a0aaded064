import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeRecordings } from '../../did-cid/test/support/recorded.ts';
import { newAgent, testNode } from './support/actors.ts';

async function load(node, events) {
  await node.importDids([events]);
  return node.processEvents();
}

const withoutRetrieved = (resolution) => ({ ...resolution, didResolutionMetadata: {} });

describe('importing', () => {
  it('rebuilds a node from its events in any order', async () => {
    const source = testNode();
    const alice = await newAgent(source);
    const did = await alice.create({ n: 1 });
    await alice.rotate();
    await alice.setData(did, { n: 2 });
    await alice.revoke(await alice.create({}));
    await alice.revoke(alice.did);
    const events = (await source.node.exportDids()).flat();
    const dids = await source.node.dids();
    const expected = await source.node.exportDids(dids);

    const rebuilds = async (shuffled) => {
      const { node } = testNode();
      expect(await load(node, shuffled)).toEqual({ added: events.length, merged: 0, rejected: 0, pending: 0 });
      expect(await node.exportDids(dids)).toEqual(expected);
    };
    const orders = fc.shuffledSubarray(events, { minLength: events.length });
    await fc.assert(fc.asyncProperty(orders, rebuilds), { seed: 1, numRuns: 15 });
  });

  it('rejects what is malformed or forged, and keeps what must wait', async () => {
    const source = testNode();
    const alice = await newAgent(source);
    await alice.setData(alice.did, { n: 1 });
    const [[create, update]] = await source.node.exportDids();
    const { node } = testNode();

    expect(await node.importDids([[update, update, { ...create, time: 'soon' }, null]])).toEqual({
      queued: 1,
      processed: 1,
      rejected: 2,
      total: 1,
    });
    expect(await node.processEvents()).toMatchObject({ added: 0, pending: 1 });
    const forged = { ...create, operation: { ...create.operation, created: '2020' } };
    expect(await load(node, [forged, create])).toEqual({ added: 2, merged: 0, rejected: 1, pending: 0 });
    expect(await load(node, [create, update])).toMatchObject({ merged: 2 });
  });

  it('confirms a change when its registry reports it, or when another follows it here', async () => {
    const world = testNode();
    const alice = await newAgent(world);
    const arrive = async (n, registry, operation?) => {
      operation ??= await alice.updateOperation(alice.did, { didDocumentData: { n } });
      await load(world.node, [{ registry, time: world.now().toISOString(), operation }]);
      return operation;
    };
    const confirmed = async () => (await world.node.resolve(alice.did, { confirm: true })).didDocumentData;

    const first = await arrive(1, 'local');
    await arrive(2, 'local');
    expect(await confirmed()).toEqual({});
    await arrive(1, 'hyperswarm', first);
    expect(await confirmed()).toEqual({ n: 1 });
    await alice.setData(alice.did, { n: 3 });
    expect(await confirmed()).toEqual({ n: 3 });
  });

  it("settles a fork by the registry's order", async () => {
    const world = testNode();
    const alice = await newAgent(world);
    const forks = await Promise.all(
      [1, 2, 3, 4].map((n) => alice.updateOperation(alice.did, { didDocumentData: { n } })),
    );
    const winners = [];
    for (const [index, [registry, position]] of [
      ['hyperswarm', 5],
      ['local', 1],
      ['hyperswarm', 6],
      ['hyperswarm', 4],
    ].entries()) {
      await load(world.node, [{ registry, time: '2026-02-01', ordinal: [9, position], operation: forks[index] }]);
      winners.push((await world.node.resolve(alice.did, { verify: true })).didDocumentData.n);
    }
    expect(winners).toEqual([1, 1, 1, 4]);
  });
});

describeRecordings(({ recorded }) => {
  it('resolves, verifies, exports and serves what Archon did', async () => {
    const { node } = testNode({ collectExpired: false });
    const histories = recorded('node/events.jsonl');
    expect(
      await load(
        node,
        histories.flatMap(({ events }) => events),
      ),
    ).toMatchObject({ rejected: 0, pending: 0 });

    for (const { did, resolution } of recorded('node/resolved.jsonl')) {
      expect(withoutRetrieved(await node.resolve(did, { verify: true }))).toEqual(withoutRetrieved(resolution));
    }
    for (const { did, events } of histories) expect(await node.exportDids([did])).toEqual([events]);
    for (const { cid, text } of recorded('node/operation-cids.jsonl')) {
      expect(Buffer.from(await node.getBlob(cid)).toString()).toBe(text);
    }
    for (const { cid, base64 } of recorded('node/blobs.jsonl')) {
      expect(await node.putBlob(Buffer.from(base64, 'base64'))).toBe(cid);
      expect(Buffer.from(await node.getBlob(cid)).toString('base64')).toBe(base64);
    }
  });

  it("accepts every operation that Archon's wallet submitted", async () => {
    let time = new Date(0);
    const { node } = testNode({ collectExpired: false, now: () => time });
    const events = recorded('node/events.jsonl').flatMap((history) => history.events);
    events.sort((a, b) => a.time.localeCompare(b.time));
    for (const event of events) {
      time = new Date(event.time);
      expect(await node.submit(event.operation)).toBe(event.did);
    }
  });
});
