import { randomUUID } from 'node:crypto';
import type { Wallet } from './stage.ts';

export const SCHEMA = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  type: 'object',
  properties: { role: { type: 'string' } },
};
export const TEXT = 'The strongroom opens at nine and closes at five. '.repeat(20);

const didcomm = { type: 'https://didcomm.org/basicmessage/2.0/message', body: { content: TEXT } };
const newName = () => randomUUID().slice(0, 18);
const newFile = () => ({ name: 'notes.txt', encoding: 'utf8', data: newName() + TEXT });

/** Gives a new wallet the IDs `alice`, who is current, and `bob`, and what the workloads read. */
export async function furnish({ call }: Wallet) {
  const bob = await call('create_id', { name: 'bob' });
  await call('publish_didcomm');
  const alice = await call('create_id', { name: 'alice' });
  await call('publish_didcomm');

  const schema = await call('create_schema', { schema: SCHEMA });
  const draft = await call<object>('bind_credential', { schema, subject: alice, claims: { role: 'keeper' } });
  const credential = await call('issue_credential', { credential: draft });
  await call('accept_credential', { did: credential });
  const challenge = await call('create_challenge_cc', { did: schema });
  const response = await call('create_response', { challenge });

  const message = await call('encrypt_message', { message: TEXT, did: bob });
  const vault = await call('create_vault');
  await call('add_vault_item', { id: vault, item: newFile() });
  const poll = await call('create_poll', { config: await call<object>('create_poll_template') });
  await call('add_poll_voter', { poll, member: bob });
  await call('update_poll', { ballot: await call('vote_poll', { poll, vote: 1 }) });
  return { alice, bob, draft, credential, response, message, vault, poll };
}

export type World = Awaited<ReturnType<typeof furnish>>;

type Arguments = Record<string, unknown>;

/**
 * Twenty tools, from every domain but Lightning and addresses, which need outside services. Each entry prepares,
 * untimed, the arguments of one call. `create_id` is last because it changes the current ID.
 */
export const WORKLOADS: Record<string, (world: World, wallet: Wallet) => Arguments | Promise<Arguments>> = {
  backup_wallet_did: () => ({ confirm: true }),
  resolve_did: ({ bob }) => ({ did: bob }),
  add_alias: ({ vault }) => ({ alias: newName(), did: vault }),
  encrypt_message: ({ bob }) => ({ message: TEXT, did: bob }),
  decrypt_did: ({ message }) => ({ did: message, reveal: true }),
  create_asset_json: () => ({ data: { title: newName() } }),
  set_property: async (_, { call }) => ({ id: await call('create_asset'), key: 'title', value: newName() }),
  get_asset_file: async (_, { call }) => ({ id: await call('create_asset_file', { file: newFile() }) }),
  add_group_member: async ({ bob }, { call }) => ({
    group: await call('create_group', { groupName: newName() }),
    member: bob,
  }),
  issue_credential: ({ draft }) => ({ credential: draft }),
  view_credential: ({ credential }) => ({ did: credential }),
  verify_response: ({ response }) => ({ response }),
  add_vault_item: async (_, { call }) => ({ id: await call('create_vault'), item: newFile() }),
  get_vault_item: ({ vault }) => ({ id: vault, item: 'notes.txt' }),
  view_poll: ({ poll }) => ({ poll }),
  create_dmail: ({ bob }) => ({ message: { to: [bob], subject: newName(), body: TEXT } }),
  add_nostr: async (_, { call }) => {
    await call('remove_nostr', { id: 'bob', confirm: true });
    return { id: 'bob' };
  },
  send_didcomm: ({ bob }) => ({ message: didcomm, to: bob }),
  receive_didcomm: async ({ alice }, { call }) => {
    await call('send_didcomm', { message: didcomm, to: alice, name: 'bob' });
    return {};
  },
  create_id: () => ({ name: newName() }),
};

/** What the JSON of each answer must hold, so that a server which does less cannot look faster. */
const EXPECTED: Record<string, string> = {
  resolve_did: '"publicKeyJwk"',
  decrypt_did: TEXT,
  get_asset_file: '"notes.txt"',
  view_credential: '"role":"keeper"',
  verify_response: '"match":true',
  get_vault_item: '"notes.txt"',
  view_poll: '"option":"yes","count":1',
  add_nostr: '"npub1',
  send_didcomm: '["',
  receive_didcomm: TEXT,
};

/** The other tools answer with a DID or with true. */
export function isRightAnswer(tool: string, answer: unknown): boolean {
  const expected = EXPECTED[tool];
  if (expected) return String(JSON.stringify(answer)).includes(expected);
  return answer === true || String(answer).startsWith('did:cid:');
}
