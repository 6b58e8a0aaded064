// Ballots that voters have sent and the owner has not recorded yet. No count is final while there are any.

import { isSameDid } from '@strongroom/did-cid';
import type { Session } from '../core/session.ts';
import { noticeOf, noticesTo } from '../notices/notice.ts';
import { isUnreadable } from '../vaults/items.ts';
import { openBallot, recordBallot, validateBallot } from './ballots.ts';
import type { Poll } from './poll.ts';

/** Those that would count, in the order sent. */
export async function waitingBallots(session: Session, poll: Poll) {
  const { did: owner, notices: known = {} } = session.actor;
  const fresh = (await noticesTo(session, owner)).filter((did) => !known[did]);
  const notices = await session.resolver.resolveMany(fresh);
  const sent = fresh.flatMap((notice, index) => {
    const dids = (notices[index] && noticeOf(notices[index])?.dids) ?? [];
    // A ballot is sent alone. A notice of several things is left to a refresh, which can take them all in.
    return dids.length === 1 ? dids.map((ballot) => ({ notice, ballot })) : [];
  });
  await session.resolver.resolveMany(sent.map(({ ballot }) => ballot));

  const waiting = [];
  for (const entry of sent) {
    try {
      const ballot = await openBallot(session, await session.resolve(entry.ballot));
      if (!isSameDid(ballot.poll, poll.vault.did)) continue;
      if (await validateBallot(session, poll, entry.ballot, entry.notice)) waiting.push(entry);
    } catch (error) {
      // A refresh reports these.
      if (!isUnreadable(error)) throw error;
    }
  }
  return waiting;
}

/** Records them as a refresh would, and leaves other notices alone. */
export async function collectBallots(session: Session, poll: Poll): Promise<void> {
  const waiting = await waitingBallots(session, poll);
  for (const { ballot, notice } of waiting) await recordBallot(session, ballot, notice);
  if (waiting.length === 0) return;
  await session.updateActor((id) => {
    id.notices ??= {};
    for (const { notice } of waiting) id.notices[notice] = { tags: ['ballot'] };
  });
  session.note(`Ballots that were waiting and have now been recorded: ${waiting.length}.`);
}
