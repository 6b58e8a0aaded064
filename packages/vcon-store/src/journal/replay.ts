import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { revokeKey } from '../admin/keys.ts';
import { removeTenant } from '../admin/removal.ts';
import { openTenants } from '../admin/tenants.ts';
import { storeIdOf } from '../backup/identity.ts';
import { transact } from '../commit/transaction.ts';
import type { Context, TenantContext } from '../context.ts';
import { SetupError } from '../errors.ts';
import { SERVER, tenantNumber } from '../ids.ts';
import type { LongJob } from '../maintenance/pace.ts';
import { noteRestore } from '../retention/restored.ts';
import type { TenantWaiting } from '../retention/waiting.ts';
import { replayHold, replayPurge, replayRelease } from '../vcons/replay.ts';
import { insertEntry, type JournalEntry, openEntry, type SealedEntry } from './entry.ts';
import { JournalFile, journalFileIn } from './file.ts';

export interface ReplayOptions extends LongJob {
  actor: string;
  /** Journal files, or the folders that they are in. Each must hold this store's journal. */
  journals?: string[] | undefined;
  /** Files and folders that may hold it. */
  lookIn?: string[] | undefined;
  /** Leaves out the journal's purges and removals, to get back what was erased by mistake. */
  keepErased?: boolean | undefined;
}

type Kind = JournalEntry['kind'];

export interface Replayed {
  /** The journal files that were applied. */
  journals: string[];
  /** How many of each kind the restore had undone. */
  reapplied: Record<`${Kind}s`, number>;
  /** The purges that the restore has put off. */
  waiting: TenantWaiting[];
  warnings: string[];
}

/** A purge comes after the releases that allowed it, and before any hold that was placed on what it left. */
const ORDER: Kind[] = ['revocation', 'release', 'purge', 'hold', 'removal'];
const FIRST_SCHEMA_WITH_JOURNAL = 3;
const SLICE = 500;

const UNDONE = 'holds placed are gone, and released holds, revoked keys, purged vCons and removed tenants are back';

function findJournals(store: string, { journals = [], lookIn = [] }: ReplayOptions): string[] {
  const fileAt = (path: string) =>
    resolve(statSync(path, { throwIfNoEntry: false })?.isDirectory() ? journalFileIn(path, store) : path);
  return [...new Set([...journals.map(fileAt), ...lookIn.map(fileAt).filter(existsSync)])];
}

async function readMissing(context: Context, store: string, paths: string[]): Promise<SealedEntry[]> {
  const missing = new Map<string, SealedEntry>();
  for (const path of paths) {
    const file = await JournalFile.open(path, store);
    for (const entry of await file.missingFrom(context.driver).finally(() => file.close()))
      missing.set(entry.id, entry);
  }
  return [...missing.values()];
}

/** The entries of tenants that the store has, in the order in which to apply them. */
async function openEntries({ driver, keyring }: Context, missing: SealedEntry[]) {
  const tenants = [await keyring.find(driver, SERVER), ...(await openTenants(driver, keyring))];
  const byNumber = new Map(tenants.map((tenant) => [tenant.number, tenant]));
  const opened = missing.flatMap((sealed) => {
    const tenant = byNumber.get(sealed.tenant);
    try {
      return tenant ? [{ tenant: tenant.id, entry: openEntry(tenant, sealed) }] : [];
    } catch {
      throw new SetupError(
        'bad-journal',
        `Entry ${sealed.id} of the journal is damaged, so none was applied. Use another copy of the file, or move it away to go on without it.`,
      );
    }
  });
  const holdOf = (entry: { uuid: string; hold: string }) => `${entry.uuid} ${entry.hold}`;
  const released = new Set(opened.flatMap(({ entry }) => (entry.kind === 'release' ? holdOf(entry) : [])));
  return opened
    .filter(({ entry }) => entry.kind !== 'hold' || !released.has(holdOf(entry)))
    .sort((a, b) => ORDER.indexOf(a.entry.kind) - ORDER.indexOf(b.entry.kind));
}

/** False if there was nothing to do. */
async function apply(context: TenantContext, entry: JournalEntry): Promise<boolean> {
  const exists = async (rows: string, id: string | number) =>
    (await context.driver.query(`SELECT 1 FROM ${rows}`, id)).length > 0;
  switch (entry.kind) {
    case 'hold':
      return replayHold(context, entry);
    case 'release':
      return replayRelease(context, entry);
    case 'purge':
      return replayPurge(context, entry);
    case 'revocation':
      if (!(await exists('api_keys WHERE id = $1 AND revoked_at IS NULL', entry.key))) return false;
      await revokeKey(context, entry.key);
      await context.driver.transaction((session) =>
        session.query('UPDATE api_keys SET revoked_at = $2 WHERE id = $1', entry.key, entry.revokedAt),
      );
      return true;
    case 'removal':
      if (!(await exists("tenants WHERE tenant = $1 AND state = 'active'", tenantNumber(entry.tenant)))) return false;
      await removeTenant(context, entry.tenant, { force: true, overrideHolds: true });
      return true;
  }
}

/**
 * Makes a restored database catch up with its journal, puts its purges off, and records the restore in every log.
 * `schema` is the one that it was restored with. If this is interrupted, running it again finishes it.
 */
export async function replayJournal(context: Context, schema: number, options: ReplayOptions): Promise<Replayed> {
  const { actor, keepErased, signal } = options;
  const store = await storeIdOf(context.driver, context.keyring);
  const journals = findJournals(store, options);
  const missing = await readMissing(context, store, journals);
  const reapplied = { holds: 0, releases: 0, revocations: 0, purges: 0, removals: 0 };
  for (const { tenant, entry } of await openEntries(context, missing)) {
    signal?.throwIfAborted();
    if (keepErased && (entry.kind === 'purge' || entry.kind === 'removal')) continue;
    if (await apply({ ...context, tenant, actor }, entry)) reapplied[`${entry.kind}s`] += 1;
  }

  const detail = { journal: journals.length === 0 ? 'none' : keepErased ? 'applied, erasures undone' : 'applied' };
  const waiting = await noteRestore(context, actor, detail);
  // Even entries that changed nothing here are kept, for the sake of a later restore from another backup.
  await transact(context, async (tx) => {
    const { seq } = (await tx.lock(SERVER)).record({ actor, action: 'backup_restore', status: 200, detail });
    for (const [index, entry] of missing.entries()) {
      tx.defer(insertEntry, { ...entry, log: tenantNumber(SERVER), seq });
      if (index % SLICE === 0) await tx.flush();
    }
  });

  const warnings = [
    journals.length === 0 &&
      `No journal was found. Whatever was done after this copy was made is undone: ${UNDONE}. ` +
        'If you have the journal, apply it with restore --in-place --journal <path>.',
    journals.length > 0 &&
      schema < FIRST_SCHEMA_WITH_JOURNAL &&
      `This copy is older than the journal, which began with an upgrade. Between the two, ${UNDONE}.`,
    journals.length > 0 &&
      keepErased &&
      'vCons purged and tenants removed after this copy was made are back, as asked.',
  ];
  return { journals, reapplied, waiting, warnings: warnings.filter((warning) => typeof warning === 'string') };
}
