import { opid } from '@strongroom/did-cid';
import { beforeEach, describe, expect, it } from 'vitest';
import { newAgent, testNode } from './support/actors.ts';

let world;
let node;
let alice;
beforeEach(async () => {
  world = testNode();
  node = world.node;
  alice = await newAgent(world);
});

const dataOf = async (did, options = {}) => (await node.resolve(did, options)).didDocumentData;
const versionsOf = async (did) => Number((await node.resolve(did)).didDocumentMetadata.versionSequence);

describe('submitting', () => {
  it('confirms a change at once, on either registry', async () => {
    for (const registry of ['local', 'hyperswarm']) {
      const did = await alice.create({ n: 1 }, { registry });
      await alice.setData(did, { n: 2 });
      expect(await dataOf(did, { confirm: true, verify: true })).toEqual({ n: 2 });
    }
  });

  it('refuses the second of two changes to one version', async () => {
    const did = await alice.create({});
    const [first, second] = await Promise.all(
      [1, 2].map((n) => alice.updateOperation(did, { didDocumentData: { n } })),
    );
    await node.submit(first);
    await expect(node.submit(second)).rejects.toMatchObject({ code: 'conflict' });
    expect(await dataOf(did, { verify: true })).toEqual({ n: 1 });
  });

  it('takes a repeat as done, even with another time in its proof', async () => {
    const create = alice.assetOperation({});
    const did = await node.submit(create);
    const update = await alice.updateOperation(did, { didDocumentData: { n: 1 } });
    await node.submit(update);
    await alice.setData(did, { n: 2 });

    const redated = { ...update, proof: { ...update.proof, created: '2030-01-01' } };
    for (const repeat of [create, update, redated]) expect(await node.submit(repeat)).toBe(did);
    expect([await versionsOf(did), await dataOf(did)]).toEqual([3, { n: 2 }]);
  });

  it("refuses a stranger's signature", async () => {
    const mallory = await newAgent(world);
    for (const did of [alice.did, await alice.create({})]) {
      await expect(mallory.setData(did, { n: 1 })).rejects.toMatchObject({ code: 'bad_signature' });
    }
  });

  it('refuses a retired key whatever time its proof claims', async () => {
    const did = await alice.create({});
    const retired = { key: alice.key, created: world.now().toISOString() };
    await alice.rotate();

    const backdated = [
      alice.assetOperation({}, {}, retired),
      await alice.updateOperation(did, { didDocumentData: {} }, retired),
    ];
    for (const operation of backdated)
      await expect(node.submit(operation)).rejects.toMatchObject({ code: 'bad_signature' });
    await alice.setData(did, { n: 1 });
    expect(await dataOf(did, { verify: true })).toEqual({ n: 1 });
  });

  it('refuses a proof whose time selects an earlier key, since it would not verify later', async () => {
    const created = world.now().toISOString();
    await alice.rotate();
    await expect(node.submit(alice.assetOperation({}, {}, { created }))).rejects.toThrow('Invalid operation: proof');
  });

  it('does not let a change be dated before it arrived', async () => {
    const did = await alice.create({ vote: 1 });
    const deadline = world.now().toISOString();
    await node.submit(await alice.updateOperation(did, { didDocumentData: { vote: 2 } }, { created: '2026-01-01' }));
    expect(await dataOf(did, { versionTime: deadline })).toEqual({ vote: 1 });
  });

  it('hands an asset only to an active agent', async () => {
    const [bob, revoked] = [await newAgent(world), await newAgent(world)];
    await revoked.revoke(revoked.did);
    const did = await alice.create({});
    const transfer = (controller) => alice.update(did, { didDocument: { id: did, controller } });

    await expect(transfer(did)).rejects.toThrow('controller is not an agent');
    await expect(transfer(undefined)).rejects.toThrow('controller not found');
    await expect(transfer(revoked.did)).rejects.toThrow('the controller is revoked');
    await transfer(bob.did);
    await expect(alice.setData(did, { n: 1 })).rejects.toMatchObject({ code: 'bad_signature' });
    await bob.setData(did, { n: 1 });
    expect(await dataOf(did, { verify: true })).toEqual({ n: 1 });
  });

  it('keeps to its registries, and keeps the assets of a local agent local', async () => {
    await expect(alice.create({}, { registry: 'BTC:mainnet' })).rejects.toThrow('registry BTC:mainnet not supported');
    const didDocumentRegistration = { version: 1, type: 'agent', registry: 'BTC:signet' };
    await expect(alice.update(alice.did, { didDocumentRegistration })).rejects.toThrow('BTC:signet not supported');
    const local = await newAgent(world, 'local');
    await expect(local.create({}, { registry: 'hyperswarm' })).rejects.toThrow('non-local registry=hyperswarm');
  });

  it('ends a DID at its revocation', async () => {
    const did = await alice.create({ secret: 1 });
    await alice.revoke(did);
    const { didDocument, didDocumentData, didDocumentMetadata } = await node.resolve(did);
    expect([didDocument, didDocumentData, didDocumentMetadata.deactivated]).toEqual([{ id: did }, {}, true]);
    await expect(alice.setData(did, { n: 1 })).rejects.toThrow('DID deactivated');
  });
});

describe('resolving', () => {
  it('selects a version by number or by time', async () => {
    const did = await alice.create({ n: 1 });
    await alice.setData(did, { n: 2 });
    const between = world.now().toISOString();
    await alice.setData(did, { n: 3 });

    const choices = [
      { versionSequence: 2 },
      { versionSequence: 0 },
      { versionSequence: 9 },
      { versionTime: between },
      { versionTime: '1999' },
    ];
    expect(await Promise.all(choices.map(async (options) => (await dataOf(did, options)).n))).toEqual([2, 3, 3, 2, 1]);
    await expect(node.resolve(did, { versionTime: 'soon' })).rejects.toThrow('versionTime is not a date');
  });

  it('answers a batch in order, failures included, under any prefix', async () => {
    const respelt = alice.did.replace('did:cid', 'did:test');
    const results = await node.resolveMany([`did:cid:${opid({})}`, respelt, 'did:cid:alice']);
    expect(results.map((result) => result.didResolutionMetadata.error ?? result.didDocument.id)).toEqual([
      'notFound',
      respelt,
      'invalidDid',
    ]);
  });
});

describe('expiry', () => {
  it.each([
    [true, 'notFound'],
    [false, undefined],
  ])('with collection %s, a later write leaves an expired DID as %s', async (collectExpired, error) => {
    const { node, now } = testNode({ collectExpired });
    const agent = await newAgent({ node, now });
    const [brief, lasting] = [
      await agent.create({}, { validUntil: '2026-01-01T01:00:00Z' }),
      await agent.create({}, { validUntil: '2030' }),
    ];
    now.advance(2 * 3_600_000);
    expect((await node.resolve(brief)).didResolutionMetadata.error).toBeUndefined();

    await agent.create({});
    expect((await node.resolveMany([brief, lasting])).map((result) => result.didResolutionMetadata.error)).toEqual([
      error,
      undefined,
    ]);
  });
});

describe('queries', () => {
  it('follow each kind of path', async () => {
    const did = await alice.create({
      a: { b: [7, 'x'] },
      list: [{ id: true }],
      map: { [alice.did]: { role: 'chair' } },
    });
    await alice.create({ decoy: [7, 'x', true, 'chair', alice.did] });
    const paths = { '$.a.b.0': 7, 'a.b[*]': 'x', 'list[*].id': true, 'map.*': alice.did, 'map.*.role': 'chair' };
    for (const [path, value] of Object.entries(paths))
      expect(await node.query({ [path]: { $in: [value] } })).toEqual([did]);
    expect(await node.query({ 'a.b.0': { $in: ['7'] } })).toEqual([]);
  });

  it('see only the latest data', async () => {
    const notice = { notice: { to: [alice.did] } };
    const [kept, changed, revoked] = [
      await alice.create(notice),
      await alice.create(notice),
      await alice.create(notice),
    ];
    await alice.setData(changed, { notice: { to: [] } });
    await alice.revoke(revoked);
    expect(await node.query({ 'notice.to[*]': { $in: [alice.did] } })).toEqual([kept]);
    expect(await node.search('"notice"')).toEqual([kept, changed]);
  });
});
