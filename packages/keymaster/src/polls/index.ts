import { isJsonObject } from '@strongroom/did-cid';
import type { Session } from '../core/session.ts';
import { invalidParameter, keymasterError } from '../errors.ts';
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
  electorate,
  hasClosed,
  notAPoll,
  openPoll,
  type PollConfig,
  RESULTS_ITEM,
} from './poll.ts';
import { countVotes } from './results.ts';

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
  if (!(Date.parse(config.deadline) > session.now().getTime())) {
    throw invalidParameter('poll.deadline (a date in the future is expected)');
  }
  return createVault(session, options, { put: jsonItem(CONFIG_ITEM, config) });
}

function requirePoll({ items }: Vault): void {
  if (!items[CONFIG_ITEM]) throw notAPoll();
}

export const addPollVoter = (session: Session, ref: string, voter: string) =>
  addVaultMember(session, ref, voter, (vault, did) => {
    requirePoll(vault);
    const voters = electorate(session, vault);
    if (voters.size > MAX_VOTERS && !voters.has(ballotName(vault, did))) {
      throw keymasterError(`a poll has room for the ballots of at most ${MAX_VOTERS} voters besides its owner`);
    }
  });

export const removePollVoter = (session: Session, ref: string, voter: string) =>
  removeVaultMember(session, ref, voter, requirePoll);

export async function listPollVoters(session: Session, ref: string) {
  return rosterOf(session, (await openPoll(session, ref)).vault)?.members ?? {};
}

/** Tells the voters, and gives the notice's DID. */
export async function sendPoll(session: Session, ref: string): Promise<string> {
  const { vault } = await openPoll(session, ref);
  const roster = rosterOf(session, vault);
  const voters = Object.keys(roster?.members ?? {});
  if (voters.length === 0) throw keymasterError('No poll voters found');
  const notice = await sendNotice(session, voters, vault.did);
  if (roster?.secret) session.note('The list of voters was secret, but the notice names them all in public.');
  return notice;
}

/** The owner sees the live count; a voter sees the published one, if there is one. */
export async function viewPoll(session: Session, ref: string) {
  const poll = await openPoll(session, ref);
  const { vault, config } = poll;
  const ownBallot = ballotName(vault, session.actor.did);
  const results = await (vault.isOwner ? countVotes(session, poll) : readJsonItem(session, vault, RESULTS_ITEM));
  return {
    description: config.description,
    options: config.options,
    deadline: config.deadline,
    isOwner: vault.isOwner,
    // Where the list of voters is secret, holding the poll's key is all that a voter has to go by.
    isEligible: vault.isOwner || !rosterOf(session, vault) || electorate(session, vault).has(ownBallot),
    voteExpired: hasClosed(session, config),
    hasVoted: ownBallot in vault.items,
    ballots: ballotNames(vault),
    ...(isJsonObject(results) && { results }),
  };
}

const onlyOwner = () => invalidParameter('only owner can publish a poll');

/** Lets the voters see the final count and, if revealing, how each of them voted. */
export function publishPoll(session: Session, ref: string, { reveal }: { reveal: boolean }): Promise<void> {
  const plan = async (vault: Vault) => {
    const results = await countVotes(session, await asPoll(session, vault));
    if (!results.final) throw invalidParameter('poll not final (votes are pending and the deadline has not passed)');
    return { put: jsonItem(RESULTS_ITEM, reveal ? results : { ...results, ballots: undefined }) };
  };
  return changeVault(session, ref, plan, onlyOwner);
}

export function unpublishPoll(session: Session, ref: string): Promise<void> {
  const plan = (vault: Vault) => {
    requirePoll(vault);
    return vault.items[RESULTS_ITEM] && { drop: RESULTS_ITEM };
  };
  return changeVault(session, ref, plan, onlyOwner);
}
