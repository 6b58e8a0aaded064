import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { hashText, jwkToPoint, privateJwkOf } from '@strongroom/did-cid';
import { Gatekeeper } from '@strongroom/gatekeeper';
import { pointMultiply } from 'tiny-secp256k1';
import { expect, onTestFinished, test } from 'vitest';
import { createId, rotateKeys } from '../src/ids/index.ts';
import { createAsset, isJwe, Keymaster, randomKeyPair, signingKey } from '../src/index.ts';
import { decryptMessage } from '../src/messages/index.ts';
import { addVaultItem, getVaultItem, listVaultMembers, removeVaultMember } from '../src/vaults/index.ts';

/** Archon's first cipher, between two static keys. Nothing writes it any more. */
function sealLegacy({ privateKey }, { publicJwk }, text) {
  const key = pointMultiply(jwkToPoint(publicJwk), privateKey, true).subarray(0, 32);
  const nonce = randomBytes(24);
  return Buffer.concat([nonce, xchacha20poly1305(key, nonce).encrypt(Buffer.from(text))]).toString('base64url');
}

async function setUp() {
  const folder = mkdtempSync(join(tmpdir(), 'keymaster-'));
  let seconds = Date.parse('2030-01-01') / 1000;
  const now = () => new Date(1000 * seconds++);
  const node = new Gatekeeper({ dataDir: ':memory:', version: '1.0.0', now });
  onTestFinished(() => {
    node.close();
    rmSync(folder, { recursive: true });
  });
  const keymaster = new Keymaster({ walletPath: join(folder, 'wallet.json'), passphrase: 'for tests', node, now });
  const people = [];
  for (const name of ['alice', 'bob', 'carol']) {
    const did = await createId(await keymaster.session(), name);
    const session = async () => (await keymaster.session()).as(name);
    people.push({ did, session, key: await signingKey(await session()) });
  }
  return { node, people, now };
}

test('messages in the legacy cipher open in both layouts, after both sides have rotated', async () => {
  const {
    people: [alice, bob],
    now,
  } = await setUp();
  const envelope = {
    cipher_hash: hashText('hello'),
    cipher_sender: sealLegacy(alice.key, alice.key, 'hello'),
    cipher_receiver: sealLegacy(alice.key, bob.key, 'hello'),
  };
  const layouts = [{ encrypted: envelope }, { sender: alice.did, created: now().toISOString(), ...envelope }];
  const dids = [];
  for (const data of layouts) dids.push(await createAsset(await alice.session(), data));
  for (const person of [alice, bob]) await rotateKeys(await person.session());
  for (const person of [alice, bob]) {
    for (const did of dids) expect(await decryptMessage(await person.session(), did)).toBe('hello');
  }
});

test.each([false, true])(
  'an unversioned legacy vault is read without a write, and changed (secret: %s)',
  async (secret) => {
    const { node, people } = await setUp();
    const [alice, bob, carol] = people;
    const key = randomKeyPair();
    const members = { [bob.did]: { added: '2025-01-01' }, [carol.did]: { added: '2025-01-02' } };
    const cid = await node.putBlob(Buffer.from(sealLegacy(key, key, 'old secret')));
    const jwk = JSON.stringify(privateJwkOf(key.privateKey));
    const vault = {
      publicJwk: key.publicJwk,
      salt: 'salt',
      config: sealLegacy(key, alice.key, JSON.stringify({ secretMembers: secret })),
      members: sealLegacy(key, secret ? alice.key : key, JSON.stringify(members)),
      keys: Object.fromEntries(
        people.map((person) => [hashText(`salt${person.did}`), sealLegacy(key, person.key, jwk)]),
      ),
      items: sealLegacy(key, key, JSON.stringify({ old: { cid, bytes: 10 } })),
    };
    const did = await createAsset(await alice.session(), { vault });
    const read = async (person, name) => (await getVaultItem(await person.session(), did, name)).bytes.toString();
    expect(await read(bob, 'old')).toBe('old secret');
    expect(await listVaultMembers(await alice.session(), did)).toEqual(members);
    expect((await node.resolve(did)).didDocumentMetadata.versionSequence).toBe('1');

    await addVaultItem(await alice.session(), did, { name: 'new', bytes: Buffer.from('new secret') });
    await removeVaultMember(await alice.session(), did, carol.did);
    expect([await read(bob, 'old'), await read(bob, 'new')]).toEqual(['old secret', 'new secret']);
    await expect(read(carol, 'new')).rejects.toThrow('No access');
    expect(isJwe((await node.resolve(did)).didDocumentData.vault.config)).toBe(true);
  },
);
