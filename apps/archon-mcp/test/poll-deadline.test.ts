import { createEphemeralAsset, updateDid } from '@strongroom/keymaster';
import { sealMessage } from '@strongroom/keymaster/messages';
import { sendBallot, votePoll } from '@strongroom/keymaster/polls';
import { expect, test, vi } from 'vitest';
import { breakNode, HOUR } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

const CONFIG = { version: 2, name: 'lunch', description: 'Where?', options: ['pub', 'park'], deadline: '2030-01-02' };

async function setUp(deadline = CONFIG.deadline) {
  const world = createWorld();
  const [alice, bob, carol] = await world.people('alice', 'bob', 'carol');
  const poll = await alice.call('create_poll', { config: { ...CONFIG, deadline } });
  for (const { did } of [bob, carol]) await alice.call('add_poll_voter', { poll, member: did });
  const vote = (voter, vote) => voter.call('vote_poll', { poll, vote });
  const send = async (voter, choice) => {
    const ballot = await vote(voter, choice);
    return { ballot, notice: await voter.call('send_ballot', { poll, ballot }) };
  };
  const results = async (user = alice) => (await user.call('view_poll', { poll })).results;
  const counts = async (user) => (await results(user)).tally.map(({ count }) => count);
  return { world, alice, bob, carol, poll, vote, send, results, counts, close: () => world.clock.advance(25 * HOUR) };
}

test.each(['refreshes', 'publishes'])('ballots sent in time count if the owner %s after the deadline', async (how) => {
  const { alice, bob, carol, poll, vote, send, results, counts, close } = await setUp();
  await alice.call('update_poll', { ballot: await vote(alice, 1) });
  await send(bob, 1);
  await send(bob, 2);
  await send(carol, 2);
  close();
  expect((await results()).final).toBe(false);
  expect(await alice.notes('view_poll', { poll })).toContain('not yet recorded: 3');

  if (how === 'refreshes') await alice.call('refresh_dmail');
  await alice.call('publish_poll', { poll });
  expect(await counts(bob)).toEqual([0, 1, 2]);
  expect((await results()).final).toBe(true);
  expect(await alice.notes('refresh_dmail')).toBe('');
});

test('a change of mind is not lost because everyone has voted', async () => {
  const { alice, bob, carol, poll, vote, send, counts } = await setUp();
  for (const voter of [alice, bob, carol]) await alice.call('update_poll', { ballot: await vote(voter, 1) });
  await send(bob, 2);
  await alice.call('publish_poll', { poll });
  expect(await counts(carol)).toEqual([0, 2, 1]);
});

test('a ballot that was sent earlier does not replace a later one that the owner recorded by hand', async () => {
  const { world, alice, bob, poll, vote, send, counts, close } = await setUp();
  await send(bob, 1);
  world.clock.advance(HOUR);
  await alice.call('update_poll', { ballot: await vote(bob, 2) });
  close();
  await alice.call('publish_poll', { poll });
  expect(await counts(bob)).toEqual([0, 0, 1]);
  expect(await alice.notes('refresh_dmail')).toBe('');
  expect(await counts()).toEqual([0, 0, 1]);
});

test('a sent ballot that the owner recorded by hand is not waiting', async () => {
  const { alice, bob, send, results, close } = await setUp();
  await alice.call('update_poll', { ballot: (await send(bob, 1)).ballot });
  close();
  expect((await results()).final).toBe(true);
});

test('a ballot sent, redirected or rewritten after the deadline changes nothing', async () => {
  const { alice, bob, carol, poll, vote, send, counts, close } = await setUp();
  const [{ ballot }, spare] = [await send(bob, 1), await vote(carol, 2)];
  const blank = await createEphemeralAsset(await carol.session(), { notice: { to: [], dids: [] } }, 99 * HOUR);
  close();
  const session = await bob.session();
  const didDocumentData = await sealMessage(session, JSON.stringify({ poll, vote: 2 }), alice.did);
  await updateDid(session, ballot, () => ({ didDocumentData }));
  await carol.call('send_ballot', { poll, ballot: spare });
  await updateDid(await carol.session(), blank, () => ({
    didDocumentData: { notice: { to: [alice.did], dids: [spare] } },
  }));
  expect((await alice.notes('refresh_dmail')).match(/poll has expired/g)).toHaveLength(2);
  expect(await counts()).toEqual([0, 1, 0]);
});

test.each(['hyperswarm', 'local'])('a ballot backdated on %s is late all the same', async (registry) => {
  const { world, alice, bob, poll, results, close } = await setUp();
  const early = world.clock.now();
  close();
  const session = await bob.session();
  vi.spyOn(session, 'now').mockReturnValue(early);
  const ballot = await votePoll(session, poll, 1, { registry });
  await sendBallot(session, ballot, poll);
  expect(await alice.notes('refresh_dmail')).toContain('the node got this ballot at 2030-01-02T01');
  await expect(alice.call('update_poll', { ballot })).rejects.toThrow('poll has expired');
  expect(await results()).toMatchObject({ final: true, votes: { received: 0 } });
});

test('a ballot made in time can be recorded by hand afterwards, and published results are then called stale', async () => {
  const { alice, bob, poll, vote, counts, close } = await setUp();
  const ballot = await vote(bob, 2);
  close();
  await alice.call('publish_poll', { poll });
  expect(await alice.notes('update_poll', { ballot })).toContain('Publish them again');
  expect(await counts()).toEqual([0, 0, 1]);
});

test('nothing is published while the node cannot say what was sent, or when', async () => {
  const { world, alice, bob, poll, send, counts, close } = await setUp();
  await send(bob, 2);
  close();
  for (const method of ['query', 'exportDids']) {
    const broken = breakNode(world, method);
    await expect(alice.call('publish_poll', { poll })).rejects.toThrow('down');
    broken.mockRestore();
  }
  breakNode(world, 'exportDids', 'unauthorized');
  expect(await alice.notes('publish_poll', { poll })).toContain('the date that it bears was used');
  expect(await counts(bob)).toEqual([0, 0, 1]);
});

test('the notices and ballots of a long poll last until they are needed', async () => {
  const { world, alice, bob, poll, send } = await setUp('2030-03-01');
  const expiry = async (did) => (await world.node.resolve(did)).didDocumentRegistration.validUntil.slice(0, 10);
  expect(await expiry(await alice.call('send_poll', { poll }))).toBe('2030-03-01');
  expect(await expiry((await send(bob, 1)).notice)).toBe('2030-05-30');
  await expect(bob.call('vote_poll', { poll, vote: 1, validUntil: '2030-02-01' })).rejects.toThrow('erase the ballot');
});

test('a deadline must exist', async () => {
  const alice = await createWorld().person('alice');
  for (const deadline of ['2030-02-30', '31 April 2030 12:00']) {
    await expect(alice.call('create_poll', { config: { ...CONFIG, deadline } })).rejects.toThrow('poll.deadline');
  }
});

test('removing a voter says that their ballot goes too, and publishing says that the count has changed', async () => {
  const { alice, bob, poll, send, close } = await setUp();
  await send(bob, 1);
  close();
  await alice.call('publish_poll', { poll });
  expect(await alice.notes('publish_poll', { poll })).toBe('');
  expect(await alice.notes('remove_poll_voter', { poll, member: bob.did, confirm: true })).toContain(
    'no longer counts',
  );
  expect(await alice.notes('publish_poll', { poll })).toContain('differs from the final one');
});
