// The last day's payments, in a file beside the wallet. An entry is on disk before its payment is sent, so neither a
// crash, a parallel call nor a second process can get round the daily cap.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Session } from '../core/session.ts';
import { codeOf, keymasterError } from '../errors.ts';
import { parseJson } from '../json.ts';

const FILE = 'payments.json';
const DAY_MS = 24 * 3_600_000;
/** Tells this process from an earlier one that had its pid, as is usual in a container. */
const RUN = randomUUID();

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
  run: z.string(),
});
const Ledger = z.object({ version: z.literal(1), entries: z.array(Entry) });

export type Entry = z.infer<typeof Entry>;

/**
 * Enters a payment as being sent, unless it would take the day's unapproved payments past `capSats`. If an earlier
 * attempt at it has an outcome that nobody learnt, enters nothing and gives that attempt.
 */
export async function reserve(
  session: Session,
  payment: Pick<Entry, 'sats' | 'fingerprint' | 'approved'>,
  capSats: number,
): Promise<{ id: string } | { earlier: Entry }> {
  const id = randomUUID();
  let earlier: Entry | undefined;
  await change(session, (entries) => {
    earlier = entries.find((entry) => entry.fingerprint === payment.fingerprint && isUnsettled(entry));
    if (earlier) return entries;
    if (!payment.approved) checkCap(entries, payment.sats, capSats);
    return [...entries, { ...payment, id, at: session.now().getTime(), state: 'sending', pid: process.pid, run: RUN }];
  });
  return earlier ? { earlier } : { id };
}

function checkCap(entries: Entry[], sats: number, capSats: number): void {
  const left = entries.reduce((rest, entry) => rest - (entry.approved ? 0 : entry.sats), capSats);
  if (sats <= left) return;
  throw keymasterError(
    `nothing was paid: ${sats} sats would pass the daily cap on payments that no person approved. ` +
      `${Math.max(0, left)} of ${capSats} sats are left for now (ARCHON_MCP_DAILY_PAYMENT_SATS)`,
  );
}

export function amend(session: Session, id: string, facts: Partial<Pick<Entry, 'state' | 'sats'>>): Promise<void> {
  return change(session, (entries) => entries.map((entry) => (entry.id === id ? { ...entry, ...facts } : entry)));
}

/** Strikes out a payment that certainly did not happen. */
export function release(session: Session, id: string): Promise<void> {
  return change(session, (entries) => entries.filter((entry) => entry.id !== id));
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

/** No answer came, or the process died while it waited for one. */
function isUnsettled({ state, pid, run }: Entry): boolean {
  if (state !== 'sending') return state === 'unknown';
  return pid === process.pid ? run !== RUN : !isRunning(pid);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
