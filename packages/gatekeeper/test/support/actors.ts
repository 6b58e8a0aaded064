import { randomBytes } from 'node:crypto';
import { addProof, publicJwkOf, sha256, signDigest } from '@strongroom/did-cid';
import { Gatekeeper } from '../../src/index.ts';

/** A clock that moves a millisecond each time it is read, and further on demand. */
function testClock() {
  let time = Date.parse('2026-01-01T00:00:00Z');
  const now = () => new Date(time++);
  now.advance = (ms) => {
    time += ms;
  };
  return now;
}

export function testNode(options = {}) {
  const now = testClock();
  return { node: new Gatekeeper({ dataDir: ':memory:', now, ...options }), now };
}

/** The least that a wallet does: one agent, which signs operations for itself and its assets. */
export async function newAgent({ node, now }, registry = 'hyperswarm', key = randomBytes(32)) {
  const sign = (operation, { signer = agent.did, key = agent.key, created = now().toISOString() } = {}) =>
    addProof(operation, key, { created, verificationMethod: `${signer}#key-1`, proofPurpose: 'authentication' });
  const previd = async (did) => (await node.resolve(did)).didDocumentMetadata.versionId;

  const agent = {
    key,
    did: '',
    assetOperation: (data, registration = {}, proof = {}) =>
      sign(
        {
          type: 'create',
          created: now().toISOString(),
          registration: { version: 1, type: 'asset', registry, ...registration },
          controller: agent.did,
          data,
        },
        proof,
      ),
    updateOperation: async (did, doc, proof = {}) =>
      sign({ type: 'update', did, previd: await previd(did), doc }, proof),
    create: (data, registration = {}) => node.submit(agent.assetOperation(data, registration)),
    update: async (did, doc) => node.submit(await agent.updateOperation(did, doc)),
    setData: (did, didDocumentData) => agent.update(did, { didDocumentData }),
    revoke: async (did) => node.submit(sign({ type: 'delete', did, previd: await previd(did) })),
    async rotate() {
      const next = randomBytes(32);
      const { didDocument } = await node.resolve(agent.did);
      didDocument.verificationMethod[0].publicKeyJwk = publicJwkOf(next);
      await agent.update(agent.did, { didDocument });
      agent.key = next;
    },
    auth: (challenge) => ({
      did: agent.did,
      challenge,
      signature: signDigest(sha256(challenge), agent.key).toString('hex'),
    }),
  };
  const created = '2026-01-01T00:00:00.000Z';
  const registration = { version: 1, type: 'agent', registry };
  agent.did = await node.submit(
    sign({ type: 'create', created, registration, publicJwk: publicJwkOf(key) }, { created }),
  );
  return agent;
}

export const envelopeTo = (...dids) =>
  JSON.stringify({ recipients: dids.map((did) => ({ header: { kid: `${did}#key-agreement-1` } })), ciphertext: 'x' });
