import { isSameDid, type Resolution } from '@strongroom/did-cid';
import { z } from 'zod';
import { requireAuthor } from '../core/author.ts';
import type { AssetOptions } from '../core/create.ts';
import { prefetch } from '../core/listing.ts';
import type { Session } from '../core/session.ts';
import { Did, fits } from '../core/shape.ts';
import { invalidParameter, unlessRefused } from '../errors.ts';
import { encryptMessage, openMessage, parseMessage } from '../messages/index.ts';
import { sendNotice } from '../notices/notice.ts';
import { changeVault } from '../vaults/write.ts';
import { asPoll, ballotName, electorate, hasClosed, openPoll, optionFor, type Poll } from './poll.ts';

const Ballot = z.object({ poll: Did, vote: z.number() });
type Ballot = z.infer<typeof Ballot>;

export const isBallot = (value: unknown): value is Ballot => fits(Ballot, value);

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
  return encryptMessage(session, JSON.stringify({ poll: vault.did, vote }), vault.owner, options);
}

export async function sendBallot(session: Session, ballotRef: string, pollRef: string): Promise<string> {
  const did = await session.lookup(ballotRef);
  const [asset, poll] = await Promise.all([session.resolve(did), openPoll(session, pollRef)]);
  choiceOf(poll, await openBallot(session, asset));
  return sendNotice(session, [poll.vault.owner], did);
}

/** Shows only the voter of a ballot that the acting ID cannot read. */
export async function viewBallot(session: Session, ref: string) {
  const asset = await session.resolve(ref);
  const voter = asset.didDocument.controller;
  const ballot = await unlessRefused(openBallot(session, asset));
  if (!ballot) return { poll: '', voter };
  const poll = await unlessRefused(openPoll(session, ballot.poll));
  return { poll: ballot.poll, voter, vote: ballot.vote, option: poll && optionFor(poll.config, ballot.vote) };
}

/** Records a ballot in its poll, as the poll's owner, in place of any earlier one from the same voter. */
export async function recordBallot(session: Session, ref: string): Promise<void> {
  const did = await session.lookup(ref);
  const asset = await session.resolve(did);
  const [ballot, voter] = await Promise.all([openBallot(session, asset), requireAuthor(session, asset, 'ballot')]);
  const plan = async (vault: Poll['vault']) => {
    const poll = await asPoll(session, vault);
    const name = ballotName(vault, voter);
    if (!electorate(session, vault).has(name)) throw invalidParameter('voter is not a poll member');
    if (hasClosed(session, poll.config)) throw invalidParameter('poll has expired');
    choiceOf(poll, ballot);
    return { put: { name, bytes: Buffer.from(did), type: 'text/plain' } };
  };
  await changeVault(session, ballot.poll, plan, () => invalidParameter('only owner can update a poll'));
}
