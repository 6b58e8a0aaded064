// The last day's payments, in a file beside the wallet. An entry is on disk before its payment is sent, so neither a
// crash, a parallel call nor a second process can get round the daily cap.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Session } from '../core/session.ts';
import { codeOf, keymasterError } from '../errors.ts';
import { parseJson } from '../json.ts';

const FILE = 'payments.json';
const DAY_MS = 24 * 3_600_000;

const Entry = z.object({
  id: z.string(),
  /** Milliseconds since 1970. */
  at: z.number(),
  sats: z.number(),
  /** Equal for two attempts at the same payment. A hash, so that the file names no payee. */
  fingerprint: z.string(),
  approved: z.boolean(),
  state: z.enum(['sending', 'paid', 'unknown']),
  pid: z.number(),
});
const Ledger = z.object({ version: z.literal(1), entries: z.array(Entry) });

export type Entry = z.infer<typeof Entry>;

/** Enters a payment as being sent, unless it would take the day's unapproved payments past `capSats`. */
export async function reserve(
  session: Session,
  payment: Pick<Entry, 'sats' | 'fingerprint' | 'approved'>,
  capSats: number,
): Promise<string> {
  const id = randomUUID();
  await change(session, (entries) => {
    const spent = entries.reduce((sum, { sats, approved }) => sum + (approved ? 0 : sats), 0);
    if (!payment.approved && spent + payment.sats > capSats) {
      throw keymasterError(
        `nothing was paid: ${payment.sats} sats would pass the daily cap on payments that no person approved. ` +
          `${Math.max(0, capSats - spent)} of ${capSats} sats are left for now (ARCHON_MCP_DAILY_PAYMENT_SATS)`,
      );
    }
    return [...entries, { ...payment, id, at: session.now().getTime(), state: 'sending', pid: process.pid }];
  });
  return id;
}

export function amend(session: Session, id: string, facts: Partial<Pick<Entry, 'state' | 'sats'>>): Promise<void> {
  return change(session, (entries) => entries.map((entry) => (entry.id === id ? { ...entry, ...facts } : entry)));
}

/** Strikes out a payment that certainly did not happen. */
export function release(session: Session, id: string): Promise<void> {
  return change(session, (entries) => entries.filter((entry) => entry.id !== id));
}

/** An earlier attempt at this payment whose outcome nobody learnt, because no answer came or its process died. */
export function findUnsettled(session: Session, fingerprint: string): Entry | undefined {
  return recent(session, session.keymaster.store.readSideFile(FILE)).find(
    (entry) =>
      entry.fingerprint === fingerprint &&
      (entry.state === 'unknown' || (entry.state === 'sending' && !isRunning(entry.pid))),
  );
}

async function change(session: Session, edit: (entries: Entry[]) => Entry[]): Promise<void> {
  await session.keymaster.store.updateSideFile(FILE, (text) =>
    JSON.stringify({ version: 1, entries: edit(recent(session, text)) }),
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

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
