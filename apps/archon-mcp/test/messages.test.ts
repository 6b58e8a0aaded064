import { expect, test } from 'vitest';
import { binaryFile, requestsDuring, textFile } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

const decrypt = (user, did) => user.call('decrypt_did', { did, reveal: true });

test('a message opens for its sender and receiver alone, also after both rotate their keys', async () => {
  const world = createWorld();
  const [alice, bob, eve] = await world.people('alice', 'bob', 'eve');
  const did = await alice.call('encrypt_message', { message: 'grüße 🔑', did: bob.did });
  expect((await world.node.resolve(did)).didDocumentData).toEqual({
    encrypted: {
      cipher_hash: null,
      cipher_sender: expect.stringMatching(/^eyJ/),
      cipher_receiver: expect.stringMatching(/^eyJ/),
    },
  });
  for (const user of [alice, bob]) {
    await user.call('rotate_keys', { confirm: true });
    expect(await decrypt(user, did)).toBe('grüße 🔑');
  }
  await expect(decrypt(eve, did)).rejects.toThrow("ID can't decrypt ciphertext");
  await expect(bob.call('decrypt_did', { did })).rejects.toThrow('reveal');
  await expect(decrypt(bob, alice.did)).rejects.toThrow('did not encrypted');
});

test('opening a message takes one request', async () => {
  const world = createWorld();
  const [alice, bob] = await world.people('alice', 'bob');
  const did = await alice.call('encrypt_message', { message: 'hello', did: bob.did });
  expect(await requestsDuring(world, () => decrypt(bob, did))).toEqual(['resolve']);
});

test('a JSON file comes back as it was saved, and parses despite a byte order mark', async () => {
  const alice = await createWorld().person('alice');
  const saved = '\uFEFF{"k":\r\n"v"}';
  const did = await alice.call('encrypt_file', { file: textFile('k.json', saved), did: 'alice' });
  expect(await decrypt(alice, did)).toBe(saved);
  expect(await alice.call('decrypt_json', { did, reveal: true })).toEqual({ k: 'v' });
  const prose = await alice.call('encrypt_message', { message: 'not JSON', did: 'alice' });
  await expect(alice.call('decrypt_json', { did: prose, reveal: true })).rejects.toThrow('did not encrypted JSON');
});

test('a file that is not UTF-8 is refused instead of corrupted', async () => {
  const alice = await createWorld().person('alice');
  const file = binaryFile('latin1.txt', Buffer.from('café', 'latin1'));
  await expect(alice.call('encrypt_file', { file, did: 'alice' })).rejects.toThrow('not UTF-8');
});

test('a message of the advertised size fits, and a larger one is refused for its size', async () => {
  const alice = await createWorld().person('alice');
  const message = 'x'.repeat(23_000);
  expect(await decrypt(alice, await alice.call('encrypt_message', { message, did: 'alice' }))).toBe(message);
  await expect(alice.call('encrypt_message', { message: message + message, did: 'alice' })).rejects.toThrow('size');
});
