import { hashText, isSameDid, isValidDid, type Resolution } from '@strongroom/did-cid';
import { z } from 'zod';
import { authorOf, requireAuthor } from '../core/author.ts';
import type { AssetOptions } from '../core/create.ts';
import { prefetch } from '../core/listing.ts';
import { versionOf } from '../core/resolver.ts';
import { noteIfRevoked } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { conformsTo, Did } from '../core/shape.ts';
import { invalidParameter, unlessRefused } from '../errors.ts';
import { encryptMessage, openMessage, parseMessage } from '../messages/index.ts';
import { sendNotice } from '../notices/notice.ts';
import { readItem } from '../vaults/items.ts';
import { changeVault } from '../vaults/write.ts';
import { datedAt, recordedAt } from './arrival.ts';
import { asPoll, ballotName, eligibleVoters, hasClosed, openPoll, optionFor, type Poll, RESULTS_ITEM } from './poll.ts';

/** How long after the deadline a sent ballot waits for the owner to collect it. */
const COUNTING_MS = 90 * 24 * 60 * 60 * 1000;

const Ballot = z.object({ poll: Did, vote: z.number() });
type Ballot = z.infer<typeof Ballot>;

export const isBallot = (value: unknown): value is Ballot => conformsTo(Ballot, value);

export async function openBallot(session: Session, asset: Resolution): Promise<Ballot> {
  const ballot = parseMessage(await openMessage(session, asset));
  if (!isBallot(ballot)) throw invalidParameter('ballot (not a ballot)');
  return ballot;
}

/** The option that a ballot chooses. Throws unless it is a choice in this poll. */
export function choiceOf({ vault, config }: Poll, ballot: Ballot): string {
  if (!isSameDid(ballot.poll, vault.did)) throw invalidParameter('ballot (it is for another poll)');
  const option = optionFor(config, ballot.vote);
  if (option === undefined) throw invalidParameter('ballot.vote (the poll has no such option)');
  return option;
}

/** Makes a ballot that only the poll's owner and the voter can read. It counts once the owner has recorded it. */
export async function votePoll(session: Session, ref: string, vote: number, options?: AssetOptions): Promise<string> {
  prefetch(session, session.actor.did, { confirm: true });
  const { vault, config } = await openPoll(session, ref);
  if (hasClosed(session, config)) throw invalidParameter('poll has expired');
  if (optionFor(config, vote) === undefined) {
    throw invalidParameter(`vote (1 to ${config.options.length}, or 0 to spoil the ballot)`);
  }
  if (Date.parse(options?.validUntil ?? '') <= Date.parse(config.deadline)) {
    throw invalidParameter('validUntil (the node would erase the ballot by the deadline, before it is counted)');
  }
  return encryptMessage(session, JSON.stringify({ poll: vault.did, vote }), vault.owner, options);
}

export async function sendBallot(session: Session, ballotRef: string, pollRef: string): Promise<string> {
  const did = await session.lookup(ballotRef);
  const [asset, poll] = await Promise.all([session.resolve(did), openPoll(session, pollRef)]);
  choiceOf(poll, await openBallot(session, asset));
  return sendNotice(session, [poll.vault.owner], did, Date.parse(poll.config.deadline) + COUNTING_MS);
}

/** Shows only the voter of a ballot that the acting ID cannot read. */
export async function viewBallot(session: Session, ref: string) {
  const asset = await session.resolve(ref);
  const voter = asset.didDocument.controller;
  const ballot = await unlessRefused(openBallot(session, asset));
  noteIfRevoked(session, asset);
  if (!ballot) return { poll: '', voter };
  const poll = await unlessRefused(openPoll(session, ballot.poll));
  return { poll: ballot.poll, voter, vote: ballot.vote, option: poll && optionFor(poll.config, ballot.vote) };
}

/** The ballot as it was at `time` or the deadline, whichever is earlier. Its voter can still rewrite it afterwards. */
export async function ballotAsOf(session: Session, { config }: Poll, did: string, time = config.deadline) {
  const latest = await session.resolve(did);
  if (versionOf(latest) === 1) return latest;
  const deadline = new Date(config.deadline);
  return session.resolve(did, { versionTime: Date.parse(time) < deadline.getTime() ? time : deadline.toISOString() });
}

/**
 * Checks a ballot, and the notice that it came by, against a poll. Gives the item that would record it, or
 * `undefined` if the poll already has it or a later one. What counts is when the node got them, not when the owner looks.
 */
export async function validateBallot(session: Session, poll: Poll, did: string, noticeDid?: string) {
  const { vault, config } = poll;
  const isClosed = hasClosed(session, config);
  const asset = await (isClosed ? ballotAsOf(session, poll, did) : session.resolve(did));
  const [ballot, voter] = await Promise.all([openBallot(session, asset), requireAuthor(session, asset, 'ballot')]);
  const notice = noticeDid === undefined ? undefined : await session.resolve(noticeDid);
  // Notices are public, so anyone could send a voter's earlier ballot again and undo their change of mind.
  if (notice && (await authorOf(session, notice)) !== voter) {
    throw invalidParameter(`the ballot ${did} was sent by someone other than its voter`);
  }
  const name = ballotName(vault, voter);
  if (!eligibleVoters(session, vault).has(name)) throw invalidParameter('voter is not a poll member');
  choiceOf(poll, ballot);
  if (notice && (await isAlreadyCounted(session, vault, name, asset, notice))) return undefined;
  if (isClosed) {
    // A voter could make a ballot for each option in good time, and choose among them afterwards.
    const recorded = vault.items[name]?.sha256;
    if (!notice && recorded && recorded !== hashText(did)) {
      throw invalidParameter('poll has expired (the ballot that this voter cast in time stands)');
    }
    const times = await Promise.all([asset, notice ?? []].flat().map((each) => recordedAt(session, each)));
    const arrival = Math.max(...times);
    if (!(arrival <= Date.parse(config.deadline))) {
      throw invalidParameter(`poll has expired (the node got this ballot at ${new Date(arrival).toJSON()})`);
    }
  }
  return { name, bytes: Buffer.from(did), type: 'text/plain' };
}

/** The owner may have recorded this ballot by hand, or one that the voter made after sending this one. */
async function isAlreadyCounted(
  session: Session,
  vault: Poll['vault'],
  name: string,
  ballot: Resolution,
  notice: Resolution,
) {
  const recorded = (await unlessRefused(readItem(session, vault, name)))?.toString();
  if (!isValidDid(recorded)) return false;
  if (recorded === ballot.didDocument.id) return versionOf(ballot) === 1;
  return datedAt(await session.resolver.resolve(recorded, { versionSequence: 1 })) > datedAt(notice);
}

/** Records a ballot in its poll, as the poll's owner, in place of any earlier one from the same voter. */
export async function recordBallot(session: Session, ref: string, notice?: string): Promise<void> {
  const did = await session.lookup(ref);
  const ballot = await openBallot(session, await session.resolve(did));
  let wasPublished = false;
  const plan = async (vault: Poll['vault']) => {
    const put = await validateBallot(session, await asPoll(session, vault), did, notice);
    wasPublished = put !== undefined && RESULTS_ITEM in vault.items;
    return put && { put };
  };
  await changeVault(session, ballot.poll, plan, () => invalidParameter('only owner can update a poll'));
  if (wasPublished)
    session.note(`The published results of ${ballot.poll} do not count this ballot. Publish them again.`);
}
