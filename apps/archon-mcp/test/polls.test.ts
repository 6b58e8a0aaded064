import { createEphemeralAsset, revokeDid, updateDid } from '@strongroom/keymaster';
import { sealMessage } from '@strongroom/keymaster/messages';
import { votePoll } from '@strongroom/keymaster/polls';
import { expect, test } from 'vitest';
import { changeVault } from '../../../packages/keymaster/src/vaults/write.ts';
import { HOUR, handOver, versionOf } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

const CONFIG = { version: 2, name: 'lunch', description: 'Where?', options: ['pub', 'park'], deadline: '2030-01-02' };

async function setUp(options = {}, config = {}) {
  const world = createWorld();
  const [alice, bob, carol] = await world.people('alice', 'bob', 'carol');
  const poll = await alice.call('create_poll', { config: { ...CONFIG, ...config }, ...options });
  for (const { did } of [bob, carol]) expect(await alice.call('add_poll_voter', { poll, member: did })).toBe(true);
  const cast = async (voter, vote) => {
    const ballot = await voter.call('vote_poll', { poll, vote });
    expect(await alice.call('update_poll', { ballot })).toBe(true);
    return ballot;
  };
  const counts = async () => (await alice.call('view_poll', { poll })).results.tally.map(({ count }) => count);
  return { world, alice, bob, carol, poll, cast, counts };
}

test('the template makes a poll in one operation, less any unknown member', async () => {
  const world = createWorld();
  const alice = await world.person('alice');
  const config = await alice.call('create_poll_template');
  expect(config).toMatchObject({ version: 2, deadline: expect.stringMatching(/^2030-01-08/) });
  const poll = await alice.call('create_poll', { config: { ...config, junk: 1 } });
  expect(await versionOf(world, poll)).toBe(1);
  const { content } = await alice.result('get_vault_item', { id: poll, item: 'poll' });
  expect(JSON.parse(atob(content[0].resource.blob))).toEqual(config);
  await expect(alice.call('send_poll', { poll })).rejects.toThrow('No poll voters found');
  for (const deadline of ['2001-01-01', 'soon']) {
    await expect(alice.call('create_poll', { config: { ...config, deadline } })).rejects.toThrow('poll.deadline');
  }
});

test('a poll runs from invitation to published results', async () => {
  const { alice, bob, carol, poll, cast } = await setUp();
  expect(Object.keys(await bob.call('list_poll_voters', { poll }))).toEqual([bob.did, carol.did]);
  await alice.call('send_poll', { poll });
  await bob.call('refresh_dmail');
  const ballot = await bob.call('vote_poll', { poll: 'lunch', vote: 2 });
  await bob.call('add_alias', { alias: 'mine', did: ballot });
  await bob.call('send_ballot', { ballot: 'mine', poll: 'lunch' });
  await alice.call('refresh_dmail');
  expect(await alice.call('view_ballot', { ballot })).toEqual({ poll, voter: bob.did, vote: 2, option: 'park' });
  expect(await carol.call('view_ballot', { ballot })).toEqual({ poll: '', voter: bob.did });
  expect(await bob.call('view_poll', { poll })).toEqual({
    description: 'Where?',
    options: CONFIG.options,
    deadline: CONFIG.deadline,
    isOwner: false,
    isEligible: true,
    voteExpired: false,
    hasVoted: true,
    ballots: [expect.stringMatching(/^[0-9a-f]{32}$/)],
  });
  await expect(alice.call('publish_poll', { poll })).rejects.toThrow('poll not final');

  await cast(carol, 0);
  await cast(alice, 2);
  const seen = async () => (await carol.call('view_poll', { poll })).results;
  await expect(bob.call('publish_poll', { poll })).rejects.toThrow('only owner can publish');
  expect(await alice.call('publish_poll', { poll })).toBe(true);
  expect(await seen()).toEqual({
    tally: [
      { vote: 0, option: 'spoil', count: 1 },
      { vote: 1, option: 'pub', count: 0 },
      { vote: 2, option: 'park', count: 2 },
    ],
    votes: { eligible: 3, received: 3, pending: 0 },
    final: true,
  });
  expect(await alice.call('unpublish_poll', { poll })).toBe(true);
  expect(await seen()).toBeUndefined();
  expect(await alice.call('reveal_poll', { poll, reveal: true })).toBe(true);
  expect((await seen()).ballots[0]).toEqual({ voter: bob.did, vote: 2, option: 'park', received: expect.any(String) });
});

test('of two ballots from one voter the later counts, until the deadline', async () => {
  const { world, alice, bob, poll, counts } = await setUp();
  for (const vote of [1, 2])
    await bob.call('send_ballot', { poll, ballot: await bob.call('vote_poll', { poll, vote }) });
  await alice.call('refresh_dmail');
  const late = await bob.call('vote_poll', { poll, vote: 1 });
  world.clock.advance(25 * HOUR);
  await expect(alice.call('update_poll', { ballot: late })).rejects.toThrow('poll has expired');
  await expect(bob.call('vote_poll', { poll, vote: 1 })).rejects.toThrow('poll has expired');
  expect(await counts()).toEqual([0, 0, 1]);
  expect(await alice.call('publish_poll', { poll })).toBe(true);
});

test('a ballot that is rewritten or revoked after it was recorded counts as it was', async () => {
  const { alice, bob, carol, poll, cast, counts } = await setUp();
  const [rewritten, revoked] = [await cast(bob, 1), await cast(carol, 1)];
  const session = await bob.session();
  const didDocumentData = await sealMessage(session, JSON.stringify({ poll, vote: 2 }), alice.did);
  await updateDid(session, rewritten, () => ({ didDocumentData }));
  await revokeDid(await carol.session(), revoked);
  expect(await counts()).toEqual([0, 2, 0]);
});

test('a bad ballot is refused, and one that is already recorded is reported and not counted', async () => {
  const { alice, bob, carol, poll, cast, counts } = await setUp();
  await expect(bob.call('vote_poll', { poll, vote: 3 })).rejects.toThrow('vote (1 to 2');
  const ballot = await bob.call('encrypt_message', { message: JSON.stringify({ poll, vote: 1.5 }), did: alice.did });
  await expect(alice.call('update_poll', { ballot })).rejects.toThrow('ballot.vote');
  await expect(bob.call('update_poll', { ballot })).rejects.toThrow('only owner can update');

  await cast(bob, 1);
  const [name] = (await alice.call('view_poll', { poll })).ballots;
  await changeVault(await alice.session(), poll, () => ({
    put: { name, bytes: Buffer.from(ballot), type: 'text/plain' },
  }));
  await cast(carol, 2);
  expect(await counts()).toEqual([0, 0, 1]);
  expect(await alice.notes('view_poll', { poll })).toContain(`${bob.did}: Invalid parameter: ballot.vote`);
});

test('a removed voter no longer counts, votes or sees the poll', async () => {
  const { alice, bob, carol, poll, cast, counts } = await setUp();
  const ballot = await cast(bob, 1);
  await cast(carol, 2);
  expect(await alice.call('remove_poll_voter', { poll, member: bob.did, confirm: true })).toBe(true);
  expect(await counts()).toEqual([0, 0, 1]);
  expect((await alice.call('view_poll', { poll })).results.votes).toEqual({ eligible: 2, received: 1, pending: 1 });
  await expect(alice.call('update_poll', { ballot })).rejects.toThrow('not a poll member');
  await expect(bob.call('view_poll', { poll })).rejects.toThrow('pollId');
});

test('a ballot handed to another voter is not their vote', async () => {
  const { alice, bob, carol, poll } = await setUp();
  const ballot = await bob.call('vote_poll', { poll, vote: 1 });
  await handOver(bob, ballot, carol);
  await expect(alice.call('update_poll', { ballot })).rejects.toThrow('its controller did not write it');
});

test("someone else cannot undo a change of mind by sending the voter's first ballot again", async () => {
  const { alice, bob, carol, cast, counts } = await setUp();
  const first = await cast(bob, 1);
  await cast(bob, 2);
  await createEphemeralAsset(await carol.session(), { notice: { to: [alice.did], dids: [first] } }, HOUR);
  expect(await alice.notes('refresh_dmail')).toContain('someone other than its voter');
  expect(await counts()).toEqual([0, 0, 1]);
});

test('a voter on a secret list is eligible, and the owner is told that a notice names them', async () => {
  const { alice, bob, poll, cast, counts } = await setUp({ secretMembers: true });
  expect(await bob.call('list_poll_voters', { poll })).toEqual({});
  expect((await bob.call('view_poll', { poll })).isEligible).toBe(true);
  await cast(bob, 1);
  expect(await counts()).toEqual([0, 1, 0]);
  expect(await alice.notes('send_poll', { poll })).toContain('in public');
});

test('poll tools refuse other vaults and ballots for other polls', async () => {
  const { alice, bob, poll } = await setUp();
  const vault = await alice.call('create_vault');
  await expect(alice.call('add_poll_voter', { poll: vault, member: bob.did })).rejects.toThrow('pollId');
  const ballot = await alice.call('vote_poll', { poll: await alice.call('create_poll', { config: CONFIG }), vote: 1 });
  await expect(alice.call('send_ballot', { poll, ballot })).rejects.toThrow('another poll');
});

test.each([
  ['bob', { 'bob-2': expect.any(String) }],
  ['x'.repeat(40), { ['x'.repeat(32)]: expect.any(String) }],
  ['bank@example.com', {}],
  ['did:cid:x', {}],
])("a stranger's poll named %s takes no name or address that means something else", async (name, aliases) => {
  const { alice, bob, poll } = await setUp({}, { name });
  await alice.call('send_poll', { poll });
  await bob.call('refresh_dmail');
  expect(await bob.call('list_aliases')).toEqual(aliases);
});

test("a stranger's poll cannot pose as the person whose name it took", async () => {
  const { alice, bob, poll } = await setUp({}, { name: 'mum' });
  await Promise.all([alice, bob].map((user) => user.call('publish_didcomm')));
  const { didDocument: keys } = await alice.call('resolve_id');
  await alice.call('send_poll', { poll });
  await bob.call('refresh_dmail');
  await updateDid(await alice.session(), poll, ({ didDocument, didDocumentRegistration }) => ({
    didDocument: { ...keys, ...didDocument },
    didDocumentRegistration: { ...didDocumentRegistration, type: 'agent' },
  }));
  const message = { to: ['mum'], subject: 'Hello', body: 'Hi' };
  await expect(bob.call('create_dmail', { message })).rejects.toThrow('any verification methods');
  await expect(handOver(bob, await bob.call('create_asset'), { did: 'mum' })).rejects.toThrow('not an active agent');
  await expect(bob.call('encrypt_message', { message: 'x', did: 'mum' })).rejects.toThrow('any verification methods');
  await expect(bob.call('send_didcomm', { message: {}, to: 'mum' })).rejects.toThrow('no published keyAgreement');
});

test('a poll takes no more voters than it has room to record and reveal', { timeout: 60_000 }, async () => {
  const user = await createWorld().person('owner');
  const poll = await user.call('create_poll', { config: CONFIG });
  const admit = async (name) => {
    const member = await user.call('create_id', { name });
    await user.call('use_id', { name: 'owner' });
    return user.call('add_poll_voter', { poll, member });
  };
  const voters = Array.from({ length: 50 }, (_, n) => `voter ${n}`);
  for (const name of voters) await admit(name);
  await expect(admit('one more')).rejects.toThrow('at most 50 voters');
  expect(await user.call('add_poll_voter', { poll, member: 'voter 0' })).toBe(true);

  const session = await user.session();
  for (const name of ['owner', ...voters]) {
    await user.call('update_poll', { ballot: await votePoll(session.as(name), poll, 1) });
  }
  expect(await user.call('reveal_poll', { poll, reveal: true })).toBe(true);
});
