import { hkdfSync } from 'node:crypto';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import { KEY_BYTES, seal, unseal } from '../crypto/seal.ts';
import type { Tenant } from '../crypto/tenant.ts';
import type { Write } from '../db/driver.ts';
import { newId } from '../ids.ts';
import type { Micros } from '../time.ts';

/** What a restore must not undo. The first three are sealed under their tenant's key, and the rest under the server's. */
export type JournalEntry =
  | { kind: 'hold'; uuid: string; hold: string; author: string; placedAt: Micros; reason: string | null }
  | { kind: 'release'; uuid: string; hold: string }
  | { kind: 'purge'; uuid: string; version: string }
  | { kind: 'revocation'; key: string; revokedAt: Micros }
  | { kind: 'removal'; tenant: string }
  /** A tenant's own retention period, or without a tenant the store's default. */
  | { kind: 'period'; tenant: string | null; period: string | null }
  /** Changes before this entry may be missing: the store was upgraded, or restored without its whole journal. */
  | { kind: 'gap' };

export type DatedEntry = JournalEntry & { at: Micros };

/** An entry as the database and the journal file keep it. `tenant` is the number of the tenant whose key seals it. */
export interface SealedEntry {
  id: string;
  tenant: number;
  sealed: Uint8Array;
}

const columns = { log: 'int', seq: 'int', id: 'text', tenant: 'int', sealed: 'bytes' } as const;

/** `log` and `seq` name the audit record that an entry was committed with, which puts entries in commit order. */
export const insertEntry: Write<typeof columns> = {
  verb: 'insert',
  table: 'journal',
  key: ['log', 'seq', 'id'],
  columns,
};

/** No rotation changes this key, so a backup of any age opens the entries made after it. */
const journalKey = ({ id, profile }: Tenant) =>
  Buffer.from(hkdfSync('sha256', Buffer.from(profile.lastingKey, 'base64'), id, 'strongroom/1 journal', KEY_BYTES));

/** Adds an entry to the tenant's transaction. Call it after `tenantTx.record` of the same change. */
export function appendToJournal(tenantTx: TenantTransaction, entry: JournalEntry): void {
  const { tenant, row } = tenantTx;
  const id = newId();
  // A reason may name people, so it is also sealed under the tenant key, which a rotation destroys.
  const reason = entry.kind === 'hold' && entry.reason && tenant.wrapText(entry.reason, `journal ${id}`);
  const text = JSON.stringify({ ...entry, ...(reason && { reason: reason.toString('base64') }), at: tenantTx.now() });
  const sealed = seal(journalKey(tenant), Buffer.from(text), `journal ${id}`);
  tenantTx.defer(insertEntry, { log: tenant.number, seq: row.log_seq, id, tenant: tenant.number, sealed });
}

/** Throws `damaged`. A hold's reason is null if it was sealed under another tenant key than the current one. */
export function openEntry(tenant: Tenant, { id, sealed }: SealedEntry): DatedEntry {
  const entry: DatedEntry = JSON.parse(unseal(journalKey(tenant), sealed, `journal ${id}`).toString());
  if (entry.kind !== 'hold' || !entry.reason) return entry;
  try {
    return { ...entry, reason: tenant.unwrapText(Buffer.from(entry.reason, 'base64'), `journal ${id}`) };
  } catch {
    return { ...entry, reason: null };
  }
}
