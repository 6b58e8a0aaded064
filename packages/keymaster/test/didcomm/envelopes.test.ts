import { createCipheriv, randomBytes } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { CIPHERS, ENCRYPTIONS } from '../../src/didcomm/ciphers.ts';
import { decode, encode, encryptEnvelope } from '../../src/didcomm/envelope.ts';
import { mediateDidcomm, packDidcomm, unpackDidcomm } from '../../src/didcomm/index.ts';
import { ownParty } from '../../src/didcomm/parties.ts';
import { signMessage } from '../../src/didcomm/signature.ts';
import { sharedSecret, x25519KeyPair } from '../../src/didcomm/x25519.ts';
import { concatKdf, signingKey, updateDid } from '../../src/index.ts';
import { didcommWorld } from './world.ts';

let world;
beforeAll(async () => {
  world = await didcommWorld('alice', 'bob', 'mallory');
  return world.close;
});

const party = async (name) => ownParty(await world.as(name));
const signedBy = async (name, message) => signMessage(JSON.stringify(message), await signingKey(await world.as(name)));
const openAsBob = async (envelope) => unpackDidcomm(await world.as('bob'), JSON.stringify(envelope));
const toBob = async (content, sender?) => openAsBob(encryptEnvelope(content, [await party('bob')], { sender }));

describe.each(ENCRYPTIONS)('with %s', (encryption) => {
  it('opens what was packed, and nothing with a changed bit', async () => {
    const envelope = JSON.parse(await packDidcomm(await world.as('alice'), { body: 1 }, 'bob', { encryption }));
    expect((await openAsBob(envelope)).message.body).toBe(1);
    for (const member of ['iv', 'ciphertext', 'tag']) {
      const bytes = decode(envelope[member]);
      bytes[0] ^= 1;
      await expect(openAsBob({ ...envelope, [member]: encode(bytes) })).rejects.toThrow('does not open');
    }
  });
});

describe('authorship', () => {
  it('names no sender for an anonymous envelope that claims one', async () => {
    const [bob, ephemeral, key] = [await party('bob'), x25519KeyPair(randomBytes(32)), randomBytes(32)];
    const alg = 'ECDH-ES+A256KW';
    const header = encode(
      JSON.stringify({ alg, enc: 'A256GCM', skid: (await party('alice')).kid, epk: ephemeral.publicJwk }),
    );
    const wrap = createCipheriv(
      'id-aes256-wrap',
      concatKdf(sharedSecret(ephemeral, bob.publicJwk), { alg }),
      Buffer.alloc(8, 0xa6),
    );
    const sealed = Object.entries(CIPHERS.A256GCM.encrypt(key, Buffer.from('{}'), Buffer.from(header)));

    const { metadata } = await openAsBob({
      protected: header,
      recipients: [{ header: { kid: bob.kid }, encrypted_key: encode(wrap.update(key)) }],
      ...Object.fromEntries(sealed.map(([member, bytes]) => [member, encode(bytes)])),
    });
    expect(metadata).toEqual({ encrypted: true, authenticated: false, nonRepudiation: false });
  });

  it("refuses a `from` that is not the encrypting key's owner", async () => {
    await expect(toBob(JSON.stringify({ from: world.dids.alice }), await party('mallory'))).rejects.toThrow(
      'sender mismatch',
    );
  });

  it('refuses a signer who is not the `from` or the sender', async () => {
    await expect(toBob(await signedBy('mallory', { from: world.dids.alice }))).rejects.toThrow('sender mismatch');
    await expect(toBob(await signedBy('alice', {}), await party('mallory'))).rejects.toThrow('sender mismatch');
  });

  it('refuses a signature over other content', async () => {
    const forged = { ...JSON.parse(await signedBy('alice', { pay: 1 })), payload: encode('{"pay":9}') };
    await expect(toBob(JSON.stringify(forged))).rejects.toThrow('JWS signature verification failed');
  });

  it('refuses a sender key that is not listed for key agreement', async () => {
    const spare = { ...x25519KeyPair(randomBytes(32)), kid: `${world.dids.alice}#spare` };
    await updateDid(await world.as('alice'), 'alice', ({ didDocument }) => ({
      didDocument: {
        ...didDocument,
        verificationMethod: [...didDocument.verificationMethod, { id: '#spare', publicKeyJwk: spare.publicJwk }],
      },
    }));
    await expect(toBob('{}', spare)).rejects.toThrow('keyAgreement verification method not found');
  });
});

it('does not pass on a Forward whose envelope is for someone other than `next`', async () => {
  const attachments = [{ data: { json: encryptEnvelope('{}', [await party('bob')]) } }];
  const forward = { type: 'https://didcomm.org/routing/2.0/forward', body: { next: world.dids.mallory }, attachments };
  await world.node.relay.post(JSON.stringify(encryptEnvelope(JSON.stringify(forward), [await party('alice')])));
  expect(await mediateDidcomm(await world.as('alice'))).toEqual({ relayed: 0, skipped: 1 });
});

it('encrypts to the X25519 form of an Ed25519 did:key', async () => {
  // The example of the did:key specification.
  const did = 'did:key:z6MkhaXgBZDvotDkL5257faiztiGiC2QtKLGpbnnEGta2doK';
  const { recipients } = JSON.parse(await packDidcomm(await world.as('alice'), {}, did));
  expect(recipients[0].header.kid).toBe(`${did}#z6LSj72tK8brWgZja8NLRwPigth2T9QRiG1uH9oKZuKjdh9p`);
});
