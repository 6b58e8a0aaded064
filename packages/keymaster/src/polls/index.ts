import { isDeepStrictEqual } from 'node:util';
import { isJsonObject } from '@strongroom/did-cid';
import { isRealDate } from '../core/dates.ts';
import type { Session } from '../core/session.ts';
import { invalidParameter, keymasterError, unlessRefused } from '../errors.ts';
import { sendNotice } from '../notices/notice.ts';
import { addVaultMember, removeVaultMember } from '../vaults/index.ts';
import { jsonItem, readJsonItem } from '../vaults/items.ts';
import { rosterOf, type Vault } from '../vaults/vault.ts';
import { changeVault, createVault, type VaultOptions } from '../vaults/write.ts';
import {
  asPoll,
  ballotName,
  ballotNames,
  CONFIG_ITEM,
  eligibleVoters,
  hasClosed,
  notAPoll,
  openPoll,
  type Poll,
  type PollConfig,
  RESULTS_ITEM,
} from './poll.ts';
import { countVotes } from './results.ts';
import { collectBallots, waitingBallots } from './waiting.ts';

export { recordBallot, sendBallot, viewBallot, votePoll } from './ballots.ts';

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
/** Every voter's key and ballot, and the results, have to fit in one operation. */
const MAX_VOTERS = 50;

export const pollTemplate = (session: Session): PollConfig => ({
  version: 2,
  name: 'poll-name',
  description: 'What is this poll about?',
  options: ['yes', 'no', 'abstain'],
  deadline: new Date(session.now().getTime() + WEEK_MS).toISOString(),
});

export async function createPoll(session: Session, config: PollConfig, options?: VaultOptions): Promise<string> {
  if (config.version !== 2) throw invalidParameter('poll.version');
  if (!config.name) throw invalidParameter('poll.name');
  if (!config.description) throw invalidParameter('poll.description');
  if (config.options.length < 2 || config.options.length > 10) throw invalidParameter('poll.options');
  if (!isRealDate(config.deadline) || hasClosed(session, config)) {
    throw invalidParameter('poll.deadline (a date that exists and is in the future is expected)');
  }
  return createVault(session, options, { put: jsonItem(CONFIG_ITEM, config) });
}

function requirePoll({ items }: Vault): void {
  if (!items[CONFIG_ITEM]) throw notAPoll();
}

export const addPollVoter = (session: Session, ref: string, voter: string) =>
  addVaultMember(session, ref, voter, (vault, did) => {
    requirePoll(vault);
    const voters = eligibleVoters(session, vault);
    if (voters.size > MAX_VOTERS && !voters.has(ballotName(vault, did))) {
      throw keymasterError(`a poll has room for the ballots of at most ${MAX_VOTERS} voters besides its owner`);
    }
  });

export async function removePollVoter(session: Session, ref: string, voter: string): Promise<boolean> {
  let hadVoted = false;
  const removed = await removeVaultMember(session, ref, voter, (vault, did) => {
    requirePoll(vault);
    hadVoted = ballotName(vault, did) in vault.items;
  });
  if (removed && hadVoted) session.note('Their recorded ballot no longer counts, unless they are added again.');
  return removed;
}

export async function listPollVoters(session: Session, ref: string) {
  return rosterOf(session, (await openPoll(session, ref)).vault)?.members ?? {};
}

/** Tells the voters, and gives the notice's DID. */
export async function sendPoll(session: Session, ref: string): Promise<string> {
  const { vault, config } = await openPoll(session, ref);
  const roster = rosterOf(session, vault);
  const voters = Object.keys(roster?.members ?? {});
  if (voters.length === 0) throw keymasterError('No poll voters found');
  const notice = await sendNotice(session, voters, vault.did, Date.parse(config.deadline));
  if (roster?.secret) session.note('The list of voters was secret, but the notice names them all in public.');
  return notice;
}

/** The owner sees the live count; a voter sees the published one, if there is one. */
export async function viewPoll(session: Session, ref: string) {
  const poll = await openPoll(session, ref);
  const { vault, config } = poll;
  const ownBallot = ballotName(vault, session.actor.did);
  const results = await (vault.isOwner ? liveCount(session, poll) : readJsonItem(session, vault, RESULTS_ITEM));
  return {
    description: config.description,
    options: config.options,
    deadline: config.deadline,
    isOwner: vault.isOwner,
    // Where the list of voters is secret, holding the poll's key is all that a voter has to go by.
    isEligible: vault.isOwner || !rosterOf(session, vault) || eligibleVoters(session, vault).has(ownBallot),
    voteExpired: hasClosed(session, config),
    hasVoted: ownBallot in vault.items,
    ballots: ballotNames(vault),
    ...(isJsonObject(results) && { results }),
  };
}

async function liveCount(session: Session, poll: Poll) {
  const results = await countVotes(session, poll);
  const waiting = results.final ? (await waitingBallots(session, poll)).length : 0;
  if (waiting === 0) return results;
  session.note(`Not final. Ballots sent in time but not yet recorded: ${waiting}. archon_refresh_dmail records them.`);
  return { ...results, final: false };
}

/** What is at stake in showing a poll to someone, or its voters to everyone. */
export async function pollPrivacy(session: Session, ref: string) {
  const { vault, config } = await openPoll(session, ref);
  const roster = rosterOf(session, vault);
  const results = await readJsonItem(session, vault, RESULTS_ITEM);
  return {
    question: config.description,
    isOwner: vault.isOwner,
    voters: Object.keys(roster?.members ?? {}),
    hasSecretVoters: roster?.secret === true,
    showsBallots: isJsonObject(results) && 'ballots' in results,
  };
}

const onlyOwner = () => invalidParameter('only owner can publish a poll');

/** Records the ballots still waiting, and lets the voters see the final count and, if revealing, how each of them voted. */
export async function publishPoll(session: Session, ref: string, { reveal }: { reveal: boolean }): Promise<void> {
  const poll = await openPoll(session, ref);
  if (!poll.vault.isOwner) throw onlyOwner();
  await collectBallots(session, poll);
  let changesTally = false;
  const plan = async (vault: Vault) => {
    const results = await countVotes(session, await asPoll(session, vault));
    const published = await unlessRefused(readJsonItem(session, vault, RESULTS_ITEM));
    changesTally = isJsonObject(published) && !isDeepStrictEqual(published.tally, results.tally);
    if (!results.final) throw invalidParameter('poll not final (votes are pending and the deadline has not passed)');
    return { put: jsonItem(RESULTS_ITEM, reveal ? results : { ...results, ballots: undefined }) };
  };
  await changeVault(session, ref, plan, onlyOwner);
  if (changesTally) session.note('This count differs from the final one that was published before, and replaces it.');
}

export function unpublishPoll(session: Session, ref: string): Promise<void> {
  const plan = (vault: Vault) => {
    requirePoll(vault);
    return vault.items[RESULTS_ITEM] && { drop: RESULTS_ITEM };
  };
  return changeVault(session, ref, plan, onlyOwner);
}
