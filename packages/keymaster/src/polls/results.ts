import { isValidDid } from '@strongroom/did-cid';
import pMap from 'p-map';
import { noteSkipped, type Skipped } from '../core/listing.ts';
import type { Session } from '../core/session.ts';
import { invalidParameter, unlessRefused, WalletError } from '../errors.ts';
import { readItem } from '../vaults/items.ts';
import { ballotAsOf, choiceOf, openBallot } from './ballots.ts';
import { ballotNames, eligibleVoters, hasClosed, type Poll } from './poll.ts';

const PARALLEL = { concurrency: 8 };

/** Counts the recorded ballots, which only the poll's owner can read. Those that do not count are reported. */
export async function countVotes(session: Session, poll: Poll) {
  const { vault, config } = poll;
  const voters = eligibleVoters(session, vault);
  const recorded = await pMap(
    ballotNames(vault),
    async (name) => ({ name, did: (await unlessRefused(readItem(session, vault, name)))?.toString() }),
    PARALLEL,
  );
  await session.resolver.resolveMany(recorded.map(({ did }) => did).filter(isValidDid));

  const skipped: Skipped[] = [];
  const count = async ({ name, did }: (typeof recorded)[number]) => {
    const voter = voters.get(name);
    const received = vault.items[name]?.added ?? '';
    try {
      if (!voter) throw invalidParameter('voter is not a poll member');
      if (!isValidDid(did)) throw invalidParameter('ballot (not a ballot)');
      const ballot = await openBallot(session, await ballotAsOf(session, poll, did, received));
      return { voter, vote: ballot.vote, option: choiceOf(poll, ballot), received };
    } catch (error) {
      if (!(error instanceof WalletError)) throw error;
      skipped.push({ did: voter ?? name, reason: error.message });
      return [];
    }
  };
  const ballots = (await pMap(recorded, count, PARALLEL)).flat();
  noteSkipped(session, 'Ballots that were not counted', skipped);

  const tally = ['spoil', ...config.options].map((option, vote) => ({
    vote,
    option,
    count: ballots.filter((ballot) => ballot.vote === vote).length,
  }));
  const votes = { eligible: voters.size, received: ballots.length, pending: voters.size - ballots.length };
  return { tally, ballots, votes, final: votes.pending === 0 || hasClosed(session, config) };
}
