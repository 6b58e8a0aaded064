import { randomBytes } from 'node:crypto';
import { expect } from 'vitest';
import { DATA, inline, TEXT, unique } from './peers.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const SCHEMA = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  type: 'object',
  properties: { motto: { type: 'string' } },
};

export async function issue(issuer, holder) {
  const schema = await issuer.call('create_schema', { schema: SCHEMA });
  const credential = await issuer.call('bind_credential', { schema, subject: holder.did, claims: { motto: TEXT } });
  return { schema, did: await issuer.call('issue_credential', { credential }) };
}

async function shareVault(alice, bob, options) {
  // One body that sits inside the vault's index, and one that is stored beside it.
  const items = { 'small #1.txt': Buffer.from(TEXT), 'large.bin': randomBytes(300_000) };
  const id = await alice.call('create_vault', options);
  await alice.call('add_vault_member', { id, member: bob.did });
  for (const [name, bytes] of Object.entries(items)) {
    await alice.call('add_vault_item', { id, item: inline(name, bytes) });
  }
  return async () => {
    for (const [item, bytes] of Object.entries(items)) {
      expect((await bob.bytes('get_vault_item', { id, item })).equals(bytes)).toBe(true);
      expect((await bob.resource(`${id}#${encodeURIComponent(item)}`)).blob).toBe(bytes.toString('base64'));
    }
    expect(await bob.call('list_vault_items', { id })).toEqual(await alice.call('list_vault_items', { id }));
    expect(Object.keys(await bob.call('list_vault_members', { id }))).toEqual(options.secretMembers ? [] : [bob.did]);
  };
}

/** In each, Alice makes something for Bob. The function returned has Bob check it, and can be repeated. */
export const exchanges = {
  async 'a message'(alice, bob) {
    const did = await alice.call('encrypt_message', { message: TEXT, did: bob.did });
    const json = await alice.call('encrypt_message', { message: JSON.stringify(DATA), did: bob.did });
    return async () => {
      expect(await bob.call('decrypt_did', { did, reveal: true })).toBe(TEXT);
      expect(await bob.call('decrypt_json', { did: json, reveal: true })).toEqual(DATA);
    };
  },

  async 'a signature'(alice, bob) {
    const object = await alice.call('sign_file', { object: DATA });
    return async () => {
      expect(await bob.call('verify_file', { object })).toBe(true);
      expect(await bob.call('verify_file', { object: { ...object, text: 'changed' } })).toBe(false);
    };
  },

  async 'an asset, updated and handed over'(alice, bob) {
    const id = await alice.call('create_asset_json', { data: DATA });
    await alice.call('set_property', { id, key: 'alice', value: 1 });
    await alice.call('transfer_asset', { id, controller: bob.did, confirm: true });
    return async () => {
      const mark = unique('mark');
      expect(await bob.call('set_property', { id, key: 'bob', value: mark })).toBe(true);
      expect(await alice.call('get_asset', { id })).toEqual({ ...DATA, alice: 1, bob: mark });
      expect(await bob.call('get_asset', { id, versionSequence: 1, verify: true })).toEqual(DATA);
    };
  },

  async 'files and images'(alice, bob) {
    const [small, large] = [Buffer.from('plain text'), randomBytes(600_000)];
    const id = await alice.call('create_asset_file', { file: inline('small.txt', small) });
    const linked = await alice.call('create_asset_file', { file: inline('large.bin', large) });
    const image = await alice.call('create_asset_image', { file: { name: 'pixel.png', data: PIXEL } });
    return async () => {
      expect(await bob.bytes('get_asset_file', { id })).toEqual(small);
      expect((await bob.resource(linked)).blob).toBe(large.toString('base64'));
      expect(await bob.content('get_asset_file', { id: linked })).toEqual(
        await alice.content('get_asset_file', { id: linked }),
      );
      const [picture] = await bob.content('get_asset_image', { id: image });
      expect(picture).toEqual({ type: 'image', data: PIXEL, mimeType: 'image/png' });
    };
  },

  async 'nested groups'(alice, bob) {
    const inner = await alice.call('create_group', { groupName: 'inner' });
    const group = await alice.call('create_group', { groupName: 'Über' });
    await alice.call('add_group_member', { group: inner, member: bob.did });
    await alice.call('add_group_member', { group, member: inner });
    return async () => {
      expect(await bob.call('get_group', { did: group })).toEqual({ name: 'Über', members: [inner] });
      expect(await bob.call('test_group', { group, member: bob.did })).toBe(true);
      expect(await bob.call('test_group', { group, member: alice.did })).toBe(false);
    };
  },

  async 'a credential'(alice, bob) {
    const { schema, did } = await issue(alice, bob);
    return async () => {
      expect(await bob.call('get_schema', { did: schema })).toEqual(SCHEMA);
      expect(await bob.call('accept_credential', { did })).toBe(true);
      expect(await bob.call('view_credential', { did })).toMatchObject({
        credential: { issuer: alice.did, credentialSubject: { id: bob.did, motto: TEXT } },
        proofValid: true,
      });
      await bob.call('reveal_credential', { did, reveal: true });
      const manifest = await alice.call('get_property', { id: bob.did, key: 'manifest' });
      expect(await alice.call('verify_file', { object: manifest[did] })).toBe(true);
    };
  },

  async 'a challenge'(alice, bob) {
    const { schema, did } = await issue(alice, bob);
    await bob.call('accept_credential', { did });
    const credentials = [{ schema, issuers: [alice.did] }];
    const challenge = await alice.call('create_challenge', { challenge: { credentials } });
    const early = await bob.call('create_response', { challenge });
    return async () => {
      for (const response of [early, await bob.call('create_response', { challenge })]) {
        expect(await alice.call('verify_response', { response })).toMatchObject({
          match: true,
          responder: bob.did,
          vps: [{ credentialSubject: { motto: TEXT } }],
        });
      }
    };
  },

  async 'a revoked credential'(alice, bob) {
    const { schema, did } = await issue(alice, bob);
    await bob.call('accept_credential', { did });
    const challenge = await alice.call('create_challenge_cc', { did: schema });
    const response = await bob.call('create_response', { challenge });
    expect(await alice.call('verify_response', { response })).toMatchObject({ match: true });
    await alice.call('revoke_credential', { did, confirm: true });
    return async () => {
      expect(await alice.call('verify_response', { response })).toMatchObject({ match: false, vps: [] });
      expect((await bob.call('resolve_did', { did })).didDocumentMetadata.deactivated).toBe(true);
    };
  },

  'a vault': (alice, bob) => shareVault(alice, bob, {}),

  'a vault with secret members': (alice, bob) => shareVault(alice, bob, { secretMembers: true }),

  async 'a vault that a member left and rejoined'(alice, bob) {
    const id = await alice.call('create_vault');
    const bytes = randomBytes(20_000);
    await alice.call('add_vault_item', { id, item: inline('kept', bytes) });
    await alice.call('add_vault_member', { id, member: bob.did });
    await alice.call('remove_vault_member', { id, member: bob.did, confirm: true });
    await expect(bob.call('list_vault_items', { id })).rejects.toThrow('No access to vault');
    await alice.call('add_vault_member', { id, member: bob.did });
    return async () => expect(await bob.bytes('get_vault_item', { id, item: 'kept' })).toEqual(bytes);
  },

  async 'a dmail'(alice, bob) {
    const message = { to: [bob.did], cc: [], subject: unique('Grüße'), body: TEXT };
    const bytes = randomBytes(10_000);
    const did = await alice.call('create_dmail', { message: { ...message, body: 'draft' } });
    await alice.call('update_dmail', { did, message });
    await alice.call('add_dmail_attachment', { did, attachment: inline('notes.bin', bytes) });
    await alice.call('send_dmail', { did });
    return async () => {
      await bob.call('refresh_dmail');
      expect((await bob.call('list_dmail'))[did]).toMatchObject({
        message,
        tags: ['inbox', 'unread'],
        sender: alice.did,
        date: expect.stringMatching(/^\d{4}-/),
        attachments: { 'notes.bin': { bytes: bytes.length } },
      });
      expect(await bob.bytes('get_dmail_attachment', { did, name: 'notes.bin' })).toEqual(bytes);
    };
  },

  async 'a poll'(alice, bob) {
    const name = unique('lunch');
    const config = { version: 2, name, description: TEXT, options: ['soup', 'pie'], deadline: '2099-01-01T00:00:00Z' };
    const poll = await alice.call('create_poll', { config });
    await alice.call('add_poll_voter', { poll, member: bob.did });
    await alice.call('send_poll', { poll });
    await bob.call('refresh_dmail');
    expect(await bob.call('get_alias', { alias: name })).toBe(poll);

    const ballot = await bob.call('vote_poll', { poll, vote: 2 });
    await bob.call('send_ballot', { ballot, poll });
    await alice.call('refresh_dmail');
    await alice.call('update_poll', { ballot: await alice.call('vote_poll', { poll, vote: 2 }) });
    await alice.call('reveal_poll', { poll, reveal: true });
    return async () => {
      expect(await alice.call('view_ballot', { ballot })).toEqual({ poll, voter: bob.did, vote: 2, option: 'pie' });
      const view = await bob.call('view_poll', { poll });
      expect(view).toMatchObject({ description: TEXT, isOwner: false, isEligible: true, hasVoted: true });
      expect(view.results.tally.map(({ count }) => count)).toEqual([0, 0, 2]);
      expect(view.results).toEqual((await alice.call('view_poll', { poll })).results);
    };
  },
};
