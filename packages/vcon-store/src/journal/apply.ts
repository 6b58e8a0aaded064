import { revokeKey } from '../admin/keys.ts';
import { removeTenant } from '../admin/removal.ts';
import { openTenants } from '../admin/tenants.ts';
import type { Context, TenantContext } from '../context.ts';
import { SetupError } from '../errors.ts';
import { SERVER } from '../ids.ts';
import { setDefaultRetention, setRetention } from '../retention/changes.ts';
import { dueAt } from '../retention/period.ts';
import { periodOf } from '../retention/schedule.ts';
import { replayHold, replayRelease } from '../vcons/replay.ts';
import { type DatedEntry, openEntry, type SealedEntry } from './entry.ts';

/** `sealedBy` is the tenant whose key sealed it, or the server. */
export type OpenedEntry = DatedEntry & { sealedBy: string };
export type EntryOf<Kind> = Extract<OpenedEntry, { kind: Kind }>;

export const ofKind = <Kind extends OpenedEntry['kind']>(entries: OpenedEntry[], kind: Kind) =>
  entries.filter((entry): entry is EntryOf<Kind> => entry.kind === kind);

/** The entries of the tenants that the store has, oldest first, less holds and periods that a later entry ended. */
export async function openEntries({ driver, keyring }: Context, sealed: SealedEntry[]): Promise<OpenedEntry[]> {
  const tenants = [await keyring.find(driver, SERVER), ...(await openTenants(driver, keyring))];
  const byNumber = new Map(tenants.map((tenant) => [tenant.number, tenant]));
  const entries = sealed.flatMap((entry): OpenedEntry[] => {
    const tenant = byNumber.get(entry.tenant);
    try {
      return tenant ? [{ ...openEntry(tenant, entry), sealedBy: tenant.id }] : [];
    } catch {
      throw new SetupError(
        'bad-journal',
        `Entry ${entry.id} of the journal is damaged, so none was applied. Use another copy of the file, or move it away to go on without it.`,
      );
    }
  });
  entries.sort((a, b) => a.at - b.at);

  const holdKey = ({ sealedBy, uuid, hold }: EntryOf<'hold' | 'release'>) => `${sealedBy} ${uuid} ${hold}`;
  const released = new Set(ofKind(entries, 'release').map(holdKey));
  const latestPeriods = new Map(ofKind(entries, 'period').map((entry) => [entry.tenant, entry]));
  return entries.filter((entry) => {
    if (entry.kind === 'hold') return !released.has(holdKey(entry));
    return entry.kind !== 'period' || latestPeriods.get(entry.tenant) === entry;
  });
}

/** Only ever lengthens a period, so that the journal can make no purge come sooner. */
async function replayPeriod(context: TenantContext, { tenant, period }: EntryOf<'period'>): Promise<boolean> {
  const { driver, keyring } = context;
  const endOf = (length: string) => dueAt(context.now(), length) ?? Infinity;
  if (tenant === null) {
    const current = (await keyring.find(driver, SERVER)).profile.retention;
    if (period === null || (current !== null && endOf(period) <= endOf(current))) return false;
    await setDefaultRetention(context, period);
  } else {
    const { profile } = (await openTenants(driver, keyring)).find(({ id }) => id === tenant) ?? {};
    if (!profile || endOf(periodOf({ ...profile, retention: period })) <= endOf(periodOf(profile))) return false;
    await setRetention(context, tenant, period);
  }
  return true;
}

async function replayRevocation(context: TenantContext, { key, revokedAt }: EntryOf<'revocation'>): Promise<boolean> {
  const { driver } = context;
  if ((await driver.query('SELECT 1 FROM api_keys WHERE id = $1 AND revoked_at IS NULL', key)).length === 0)
    return false;
  await revokeKey(context, key);
  await driver.transaction((session) =>
    session.query('UPDATE api_keys SET revoked_at = $2 WHERE id = $1', key, revokedAt),
  );
  return true;
}

/** False if there was nothing to do. Purges are applied in batches, by `replayPurges`. */
export async function applyEntry(
  store: Context,
  actor: string,
  entry: EntryOf<'hold' | 'release' | 'revocation' | 'period' | 'removal'>,
): Promise<boolean> {
  const context = { ...store, tenant: entry.sealedBy, actor };
  switch (entry.kind) {
    case 'hold':
      return replayHold(context, entry);
    case 'release':
      return replayRelease(context, entry);
    case 'revocation':
      return replayRevocation(context, entry);
    case 'period':
      return replayPeriod(context, entry);
    case 'removal':
      await removeTenant(context, entry.tenant, { force: true, overrideHolds: true });
      return true;
  }
}

/** Puts back the revocations and holds that a running database has lost. They destroy nothing, so need no operator. */
export async function reapplySafeguards(context: Context, lost: SealedEntry[]): Promise<void> {
  const entries = await openEntries(context, lost);
  for (const entry of [...ofKind(entries, 'revocation'), ...ofKind(entries, 'hold')]) {
    await applyEntry(context, 'journal', entry);
  }
}
