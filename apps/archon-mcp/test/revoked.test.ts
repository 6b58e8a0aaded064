import { expect, test } from 'vitest';
import { issue, SCHEMA } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

test('whatever reads a revoked asset says that it was revoked', async () => {
  const [alice, bob] = await createWorld().people('alice', 'bob');
  const did = await issue(alice, await alice.call('create_schema', { schema: SCHEMA }), bob.did);
  await alice.call('revoke_credential', { did, confirm: true });
  for (const [tool, args] of [
    ...['get_credential', 'view_credential', 'accept_credential', 'publish_credential'].map((name) => [name, { did }]),
    ...['reveal_credential', 'decrypt_did', 'decrypt_json'].map((name) => [name, { did, reveal: true }]),
    ...['get_schema', 'get_dmail', 'send_dmail', 'import_dmail'].map((name) => [name, { did }]),
    ['create_schema_template', { schema: did }],
    ['bind_credential', { schema: did, subject: alice.did }],
    ['create_response', { challenge: did }],
    ['verify_response', { response: did }],
    ['view_poll', { poll: did }],
    ['view_ballot', { ballot: did }],
    ['update_poll', { ballot: did }],
  ]) {
    const said = JSON.stringify((await bob.result(tool, args)).content);
    expect(said, tool).toContain('it was revoked at 2030-01-01');
    expect(said, tool).not.toContain('not encrypted');
  }
});

test('what cannot be decrypted says why', async () => {
  const [alice, bob] = await createWorld().people('alice', 'bob');
  const did = await alice.call('encrypt_message', { message: 'words', did: 'alice' });
  await expect(bob.call('get_credential', { did })).rejects.toThrow('not encrypted for the current ID');
  await expect(alice.call('get_credential', { did })).rejects.toThrow('text that is not JSON');
  await expect(alice.call('get_credential', { did: 'alice' })).rejects.toThrow(
    'not an encrypted message or credential',
  );
});
