// Against didcomm-node, SICPA's independent implementation, and against envelopes that Archon made.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { privateJwkOf } from '@strongroom/did-cid';
import { Gatekeeper } from '@strongroom/gatekeeper';
import { Message } from 'didcomm-node';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { describeRecordings } from '../../../did-cid/test/support/recorded.ts';
import {
  mediateDidcomm,
  packDidcomm,
  publishDidcomm,
  receiveDidcomm,
  sendDidcomm,
  unpackDidcomm,
} from '../../src/didcomm/index.ts';
import { ownKeyPair } from '../../src/didcomm/parties.ts';
import { authenticate } from '../../src/didcomm/relay.ts';
import { Keymaster } from '../../src/index.ts';
import { didcommWorld } from './world.ts';

const message = { type: 'https://didcomm.org/basicmessage/2.0/message', body: { content: 'héllo 🌍' } };
let world;
beforeAll(async () => {
  world = await didcommWorld('alice', 'bob', 'carol', 'outer', 'inner');
  await publishDidcomm(await world.as('carol'), { routingKeys: ['outer', `${world.dids.inner}#key-agreement-1`] });
  return world.close;
});

/** The library wants every key id in full. */
const resolver = {
  async resolve(did) {
    const { verificationMethod, keyAgreement } = (await world.node.resolve(did)).didDocument;
    const methods = verificationMethod.map((method) => ({
      ...method,
      id: method.id.replace(/^#/, `${did}#`),
      type: 'JsonWebKey2020',
    }));
    return { id: did, keyAgreement, authentication: [methods[0].id], verificationMethod: methods, service: [] };
  },
};

async function secretsOf(name) {
  const session = await world.as(name);
  const { did, account } = session.actor;
  const keys = {
    [`${did}#key-1`]: privateJwkOf(session.keys.signing(account, 0).privateKey),
    [`${did}#key-agreement-1`]: ownKeyPair(session).privateKey.export({ format: 'jwk' }),
  };
  return {
    get_secret: async (id) => (keys[id] ? { id, type: 'JsonWebKey2020', privateKeyJwk: keys[id] } : null),
    find_secrets: async (ids) => ids.filter((id) => keys[id]),
  };
}

describe('didcomm-node', () => {
  it.each([
    {},
    { sign: true },
    { anoncrypt: true },
    { anoncrypt: true, sign: true },
    { anoncrypt: true, encryption: 'A256GCM' },
    { anoncrypt: true, encryption: 'A256CBC-HS512' },
  ])('opens ours, packed with %o', async (options) => {
    const packed = await packDidcomm(await world.as('alice'), message, 'bob', options);
    const [opened, metadata] = await Message.unpack(packed, resolver, await secretsOf('bob'), {});
    expect(opened.as_value()).toMatchObject(message);
    expect(metadata).toMatchObject({ anonymous_sender: !!options.anoncrypt, non_repudiation: !!options.sign });
  });

  const theirs = (to) =>
    new Message({ ...message, id: '1', typ: 'application/didcomm-plain+json', from: world.dids.alice, to: [to] });

  it.each([
    { named: true },
    { named: true, signed: true },
    { named: true, signed: true, protect_sender: true },
    { enc_alg_anon: 'Xc20pEcdhEsA256kw', signed: true },
    { enc_alg_anon: 'A256gcmEcdhEsA256kw' },
    { enc_alg_anon: 'A256cbcHs512EcdhEsA256kw' },
  ])('has its own opened by us, packed with %o', async ({ named = false, signed = false, ...options }) => {
    const { alice, bob } = world.dids;
    const [packed] = await theirs(bob).pack_encrypted(
      bob,
      named ? alice : null,
      signed ? alice : null,
      resolver,
      await secretsOf('alice'),
      { forward: false, ...options },
    );
    expect(await unpackDidcomm(await world.as('bob'), packed)).toMatchObject({
      message,
      metadata: { authenticated: named, nonRepudiation: signed },
    });
  });

  it('unwraps our Forwards, one for each mediator', async () => {
    const { relay } = world.node;
    await sendDidcomm(await world.as('alice'), message, 'carol');
    const [entry] = await relay.fetch(await authenticate(await world.as('outer'), relay));
    await relay.remove(await authenticate(await world.as('outer'), relay), [entry.id]);

    let packed = entry.message;
    for (const [mediator, next] of [
      ['outer', 'inner'],
      ['inner', 'carol'],
    ]) {
      const [forward] = await Message.unpack(packed, resolver, await secretsOf(mediator), {});
      const parsed = forward.try_parse_forward();
      expect(parsed.next).toBe(`${world.dids[next]}#key-agreement-1`);
      packed = JSON.stringify(parsed.forwarded_msg);
    }
    const [opened] = await Message.unpack(packed, resolver, await secretsOf('carol'), {});
    expect(opened.as_value()).toMatchObject(message);
  });

  it('has its Forwards passed on by us', async () => {
    const { alice, carol, outer, inner } = world.dids;
    const [packed] = await theirs(carol).pack_encrypted(carol, alice, null, resolver, await secretsOf('alice'), {
      forward: false,
    });
    await world.node.relay.post(
      await Message.wrap_in_forward(packed, {}, carol, [outer, inner], 'Xc20pEcdhEsA256kw', resolver),
    );
    for (const name of ['outer', 'inner'])
      expect(await mediateDidcomm(await world.as(name))).toEqual({ relayed: 1, skipped: 0 });
    expect(await receiveDidcomm(await world.as('carol'))).toMatchObject([{ message }]);
  });
});

describeRecordings(({ recorded, path }) => {
  it("opens Archon's recorded envelopes as Archon did", async () => {
    const node = new Gatekeeper({ dataDir: ':memory:', collectExpired: false });
    await node.importDids(recorded('node/events.jsonl').map(({ events }) => events));
    await node.processEvents();
    const folder = mkdtempSync(join(tmpdir(), 'didcomm-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    cpSync(path('wallets/two.db'), join(folder, 'two.db'));
    const { passphrase } = recorded('wallets.json').two;
    const keymaster = new Keymaster({ walletPath: join(folder, 'two.db'), walletType: 'sqlite', passphrase, node });

    const envelopes = recorded('didcomm.json');
    expect(envelopes).toHaveLength(8);
    for (const { packed, unpacked } of envelopes)
      expect(await unpackDidcomm(await keymaster.session(), packed)).toEqual(unpacked);
  });
});
