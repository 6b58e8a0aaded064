import { randomUUID } from 'node:crypto';
import type { DidcommRelay, MailboxEntry, RelayAuth } from '@strongroom/did-cid';
import pMap from 'p-map';
import type { Session } from '../core/session.ts';
import { keymasterError, messageOf, unlessRefused, WalletError } from '../errors.ts';
import type { Envelope } from './envelope.ts';
import { readForward } from './forward.ts';
import { type Unpacked, unpackDidcomm } from './messages.ts';
import { routeOf } from './parties.ts';
import { authenticate, isSameEndpoint, relayAt } from './relay.ts';
import { createDeliverer } from './send.ts';

/** How much mail one call hands over. A full mailbox would make an answer that clients refuse. */
const RECEIVE_BUDGET_BYTES = 4 * 2 ** 20;
const MAX_REPORTED = 10;
const COPIES = 'didcomm';
/** Long enough to notice a lost answer. Strangers decide how much mail comes, so copies cannot stay for good. */
const COPY_LIFETIME_MS = 30 * 24 * 3_600_000;

export interface Received extends Unpacked {
  id: string;
}

interface Opened {
  entry: MailboxEntry;
  unpacked: Unpacked;
}

/** Opens the acting ID's mail and, unless `ack` is false, removes it from the relay after keeping a copy. */
export async function receiveDidcomm(
  session: Session,
  { endpoint, ack = true }: { endpoint?: string | undefined; ack?: boolean | undefined } = {},
): Promise<Received[]> {
  const relay = await relayAt(session, endpoint);
  const entries = await relay.fetch(await authenticate(session, relay));
  // The removal's challenge is fetched while the senders' keys are. If that fails, the removal asks for another.
  const [opened, auth] = await Promise.all([
    openAll(session, entries),
    ack && entries.length > 0 ? authenticate(session, relay).catch(() => undefined) : undefined,
  ]);
  const mail = opened.filter(({ unpacked }) => !readForward(unpacked.message));
  if (mail.length < opened.length)
    session.note(`${opened.length - mail.length} Forward messages for others are waiting to be mediated`);

  let bytes = 0;
  const taken = mail.filter(({ entry }, index) => {
    bytes += entry.message.length;
    return index === 0 || bytes <= RECEIVE_BUDGET_BYTES;
  });
  if (taken.length < mail.length) session.note(`${mail.length - taken.length} more messages are waiting behind these`);
  if (ack && taken.length > 0) {
    await keepCopy(session, taken);
    const ids = taken.map(({ entry }) => entry.id);
    await remove(session, relay, ids, auth);
  }
  return taken.map(({ entry, unpacked }) => ({ ...unpacked, id: entry.id }));
}

/** Removes mail from the relay, and gives the number removed. */
export async function ackDidcomm(session: Session, ids: string[], endpoint?: string): Promise<number> {
  if (ids.length === 0) return 0;
  const relay = await relayAt(session, endpoint);
  return relay.remove(await authenticate(session, relay), ids);
}

/** Passes on each Forward in the acting ID's mailbox. Everything else stays there, and counts as skipped. */
export async function mediateDidcomm(
  session: Session,
  endpoint?: string,
): Promise<{ relayed: number; skipped: number }> {
  const relay = await relayAt(session, endpoint);
  const entries = await relay.fetch(await authenticate(session, relay));
  const [relayed, failures]: [string[], string[]] = [[], []];
  for (const { entry, unpacked } of await openAll(session, entries)) {
    const forward = readForward(unpacked.message);
    if (!forward) continue;
    try {
      await passOn(session, forward, relay, endpoint);
      relayed.push(entry.id);
    } catch (error) {
      failures.push(`${entry.id} (${messageOf(error)})`);
    }
  }
  report(session, 'could not be passed on', failures);
  if (relayed.length > 0) await remove(session, relay, relayed);
  return { relayed: relayed.length, skipped: entries.length - relayed.length };
}

/** A party behind mediators reads at the last one's relay. One that has its own endpoint gets the mail there. */
async function passOn(
  session: Session,
  { next, envelope }: { next: string; envelope: Envelope },
  relay: DidcommRelay,
  endpoint?: string,
) {
  const route = await unlessRefused(routeOf(session, next));
  if (!route || route.routingKeys.length > 0 || isSameEndpoint(route.uri, endpoint))
    return relay.post(JSON.stringify(envelope));
  return (await createDeliverer(session))(route.uri, envelope);
}

/** One envelope that will not open must not block the rest, so it is reported and left where it is. */
async function openAll(session: Session, entries: MailboxEntry[]): Promise<Opened[]> {
  const outcomes = await pMap(
    entries,
    (entry) =>
      unpackDidcomm(session, entry.message).then(
        (unpacked): Opened => ({ entry, unpacked }),
        (error: unknown) => ({ entry, error }),
      ),
    { concurrency: 8 },
  );
  const opened = outcomes.filter((outcome) => 'unpacked' in outcome);
  const failed = outcomes.filter((outcome) => 'error' in outcome);
  const trouble = failed.find(({ error }) => !(error instanceof WalletError));
  if (trouble && opened.length === 0) {
    throw keymasterError(`DIDComm message ${trouble.entry.id} could not be checked: ${messageOf(trouble.error)}`);
  }
  report(
    session,
    'could not be opened',
    failed.map(({ entry, error }) => `${entry.id} (${messageOf(error).slice(0, 300)})`),
  );
  return opened;
}

/** The answer may never reach the caller, so the envelopes, still encrypted, go to disk before the relay drops them. */
async function keepCopy(session: Session, mail: Opened[]): Promise<void> {
  session.signal?.throwIfAborted();
  const { store } = session.keymaster;
  const now = session.now().getTime();
  const stamp = (time: number) => new Date(time).toISOString().replaceAll(':', '-');
  await store.updateSideFile(`${COPIES}/${stamp(now)}-${randomUUID().slice(0, 8)}.json`, () =>
    JSON.stringify({ version: 1, did: session.actor.did, entries: mail.map(({ entry }) => entry) }),
  );
  const oldestKept = stamp(now - COPY_LIFETIME_MS);
  await store.removeSideFiles(COPIES, (name) => /^\d{4}-\d\d-\d\dT/.test(name) && name < oldestKept);
}

/** The work is done by now, so a failure here is only a note. */
async function remove(session: Session, relay: DidcommRelay, ids: string[], auth?: RelayAuth): Promise<void> {
  try {
    await relay.remove(auth ?? (await authenticate(session, relay)), ids);
  } catch (error) {
    session.note(`These messages are still on the relay and will come again until acknowledged: ${messageOf(error)}`);
  }
}

function report(session: Session, problem: string, entries: string[]): void {
  if (entries.length === 0) return;
  const more = entries.length > MAX_REPORTED ? ` and ${entries.length - MAX_REPORTED} more` : '';
  session.note(
    `These messages ${problem} and stay in the mailbox: ${entries.slice(0, MAX_REPORTED).join('; ')}${more}`,
  );
}
