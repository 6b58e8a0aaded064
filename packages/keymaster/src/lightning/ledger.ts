// The last day's payments, in a file beside the wallet. An entry is on disk before its payment is sent, so neither a
// crash, a parallel call nor a second process can get round the daily cap.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Session } from '../core/session.ts';
import { codeOf, keymasterError } from '../errors.ts';
import { parseJson } from '../json.ts';

const FILE = 'payments.json';
const DAY_MS = 24 * 3_600_000;
/** Distinguishes this process from an earlier one with the same pid, which is common in containers. */
const RUN = randomUUID();

const Entry = z.object({
  id: z.string(),
  /** Milliseconds since 1970. */
  at: z.number(),
  /** What counts toward the cap, fee included: the most that the payment can cost, until it is known what it did. */
  sats: z.number(),
  /** Equal for two attempts at the same payment. A hash, so that the file names no payee. */
  fingerprint: z.string(),
  approved: z.boolean(),
  state: z.enum(['sending', 'pending', 'paid', 'unknown']),
  /** Whether the call that sent it answered that it was paid. If not, its caller may well try again. */
  reported: z.boolean(),
  /** A hash of the paying ID and its node. Entries from format 1 have none. */
  payer: z.string().optional(),
  paymentHash: z.string().optional(),
  /** Finds a Tor zap in the history if its answer, and so its hash, is lost. `after` is the payment just before it. */
  zap: z.object({ sats: z.number(), after: z.string() }).optional(),
  pid: z.number(),
  run: z.string(),
});
const EntryV1 = Entry.omit({ reported: true }).transform((entry) => ({ ...entry, reported: entry.state === 'paid' }));
const Ledger = z.discriminatedUnion('version', [
  z.object({ version: z.literal(1), entries: z.array(EntryV1) }),
  z.object({ version: z.literal(2), entries: z.array(Entry) }),
]);

export type Entry = z.infer<typeof Entry>;
type NewEntry = Omit<Entry, 'id' | 'at' | 'state' | 'reported' | 'pid' | 'run'>;

export const readLedger = (session: Session) => recent(session, session.keymaster.store.readSideFile(FILE));

/** Enters a payment as being sent. `check` sees the other entries under the file's lock, and throws to refuse. */
export async function reserve(session: Session, payment: NewEntry, check: (others: Entry[]) => void): Promise<Entry> {
  const at = session.now().getTime();
  const entry: Entry = {
    ...payment,
    id: randomUUID(),
    at,
    state: 'sending',
    reported: false,
    pid: process.pid,
    run: RUN,
  };
  await change(session, (others) => {
    check(others);
    return [...others, entry];
  });
  return entry;
}

/** What payments that no person approved add up to. An invoice can be paid only once, however often it was sent. */
export function unapprovedSats(entries: Entry[]): number {
  const costs = new Map<string, number>();
  for (const { id, paymentHash = id, sats, approved } of entries) {
    if (!approved) costs.set(paymentHash, Math.max(sats, costs.get(paymentHash) ?? 0));
  }
  return [...costs.values()].reduce((sum, sats) => sum + sats, 0);
}

export function updateEntry(session: Session, id: string, changes: Partial<Entry>): Promise<void> {
  return change(session, (entries) => entries.map((entry) => (entry.id === id ? { ...entry, ...changes } : entry)));
}

/** Removes a payment that took nothing from the balance. */
export function release(session: Session, id: string): Promise<void> {
  return change(session, (entries) => entries.filter((entry) => entry.id !== id));
}

async function change(session: Session, edit: (entries: Entry[]) => Entry[]): Promise<void> {
  await session.keymaster.store.updateSideFile(FILE, (text) =>
    JSON.stringify({ version: 2, entries: edit(recent(session, text)) }),
  );
}

function recent(session: Session, text: string | undefined): Entry[] {
  if (text === undefined) return [];
  const ledger = Ledger.safeParse(parseJson(text)).data;
  if (!ledger)
    throw keymasterError(
      `${FILE} in the wallet's state folder is damaged or from a newer release, so no payment can be counted`,
    );
  return ledger.entries.filter(({ at }) => at > session.now().getTime() - DAY_MS);
}

/** Whether a running call is still waiting for the node's answer. */
export function isBeingSent({ state, pid, run }: Entry): boolean {
  return state === 'sending' && (pid === process.pid ? run === RUN : isRunning(pid));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
