import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld } from './support/world.ts';

// The example of NIP-19.
const NSEC = 'nsec1vl029mgpspedva04g90vltkh6fvh240zqtv9k0t9af8935ke9laqsnlfe5';
const IDENTITY = {
  npub: 'npub10elfcs4fr0l0r8af98jlmgdh9c8tcxjvz9qkw038js35mp4dma8qzvjptg',
  pubkey: '7e7e9c42a91bfef19fa929e5fda1b72e0ebc1a4c1141673e2794234d86addf4e',
};

const copiesOf = ({ path }) => readdirSync(`${path}.state/copies`);

test("add_nostr publishes the ID's signing key, and its description says what that means", async () => {
  const alice = await createWorld().person('alice');
  const nostr = await alice.call('add_nostr');
  const { didDocument, didDocumentData } = await alice.call('resolve_id');
  expect(didDocumentData).toEqual({ nostr });
  expect(Buffer.from(nostr.pubkey, 'hex').toString('base64url')).toBe(didDocument.verificationMethod[0].publicKeyJwk.x);

  const { tools } = await alice.sdk.listTools();
  expect(tools.find(({ name }) => name === 'archon_add_nostr').description).toContain('nsec controls the DID');
});

test('a Nostr key is imported for the ID named, and removed', async () => {
  const alice = await createWorld().person('alice');
  await alice.call('create_id', { name: 'other' });
  expect(await alice.call('import_nostr', { nsec: ` ${NSEC}\n`, id: 'alice', confirm: true })).toEqual(IDENTITY);
  expect((await alice.session()).wallet.ids.alice.nostr).toEqual({ nsec: NSEC });

  expect(await alice.call('remove_nostr', { id: 'alice', confirm: true })).toBe(true);
  expect((await alice.call('resolve_id', { id: 'alice' })).didDocumentData).toEqual({});
  expect((await alice.session()).wallet.ids.alice.nostr).toBeUndefined();
  expect(copiesOf(alice)).toEqual([expect.stringContaining('before-remove-nostr')]);
});

test('a copy of the wallet keeps an imported key that another replaces', async () => {
  const world = createWorld();
  const alice = await world.person('alice');
  await alice.call('import_nostr', { nsec: NSEC, confirm: true });
  await alice.call('add_nostr');
  const copy = await world.wallet('copy', {
    env: { ARCHON_WALLET_PATH: `${alice.path}.state/copies/${copiesOf(alice)[0]}` },
  });
  expect((await copy.session()).actor.nostr).toEqual({ nsec: NSEC });
});

test.each([NSEC.slice(0, -1), IDENTITY.npub, ''])('%j is refused as an nsec without being repeated', async (nsec) => {
  const alice = await createWorld().person('alice');
  await expect(alice.call('import_nostr', { nsec, confirm: true })).rejects.toThrow(/^Invalid parameter: nsec$/);
});
