import { activeTenants } from '../admin/tenants.ts';
import type { Context } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import { hasCode } from '../errors.ts';
import { blobSource, readThrough } from '../objects/blob.ts';
import { storedParts } from '../objects/parts.ts';
import { purgeDate } from '../retention/schedule.ts';
import { candidatesBy, type Waiting, waitingIn } from '../retention/waiting.ts';
import { formatOptionalTime, type Micros, SECOND } from '../time.ts';
import { liveStorage, openContent } from '../vcons/body.ts';
import { blobsOf } from '../vcons/manifest.ts';
import { withKeys } from '../vcons/scan.ts';
import type { BodyRow } from '../vcons/version.ts';
import { walkVersions } from '../vcons/walk.ts';
import { rotationBacklog } from './backlog.ts';
import type { LongJob } from './pace.ts';

export interface CheckOptions extends LongJob {
  /** A version overdue by more than this is a problem. Without it, none is. */
  purgeIntervalSeconds?: number | undefined;
}

/** Null where the tenant does not open. */
interface TenantReport {
  /** Version ids. */
  damaged: string[] | null;
  /** Objects that no version owns: uploads under way, and what the next sweep removes. */
  leftovers: string[] | null;
  name: string | null;
  oldest_past_due: string | null;
  oldest_purge_awaiting_rotation: string | null;
  past_due: number | null;
  problems: string[];
  purges_awaiting_rotation: number | null;
  rotation_stopped: boolean | null;
  tenant: string;
  versions: number | null;
  /** Null also if no purge waits. */
  waiting: Waiting | null;
}

export interface CheckReport {
  tenants: TenantReport[];
  summary: {
    oldest_removal_awaiting_master_rotation: string | null;
    /** All is well if this is 0. */
    problems: number;
    removed_tenants_awaiting_master_rotation: number;
    tenants: number;
    /** Versions whose purge is postponed. */
    waiting: number;
  };
}

export const UNFINISHED_ROTATION = "A rotation of the tenant's key is unfinished. Run rekey tenant again.";

const VCONS_PER_SLICE = 1000;

const UNOPENED: Omit<TenantReport, 'tenant'> = {
  damaged: null,
  leftovers: null,
  name: null,
  oldest_past_due: null,
  oldest_purge_awaiting_rotation: null,
  past_due: null,
  problems: ["The tenant's keys do not open."],
  purges_awaiting_rotation: null,
  rotation_stopped: null,
  versions: null,
  waiting: null,
};

/** Opens every chunk of a version, but for the blobs that are known to be sound since an earlier one shares them. */
async function openEveryChunk(context: Context, tenant: Tenant, row: BodyRow, sound: Set<string>): Promise<void> {
  const storage = liveStorage(context);
  const { body, text, manifest } = openContent(storage, tenant, row);
  for (const source of manifest ? [] : new Set([body, text])) await readThrough(source);
  for (const blob of manifest ? blobsOf(manifest) : []) {
    if (!sound.has(blob.id)) await readThrough(blobSource(blob, storedParts(storage, tenant.id)));
    sound.add(blob.id);
  }
}

async function isDamaged(context: Context, tenant: Tenant, row: BodyRow, sound: Set<string>): Promise<boolean> {
  try {
    await openEveryChunk(context, tenant, row, sound);
    return false;
  } catch (error) {
    if (!hasCode(error, 'damaged')) throw error;
    // An object also goes missing when its version is purged or moved during the check.
    const text = 'SELECT 1 FROM versions WHERE tenant = $1 AND seq = $2 AND location = $3';
    return (await context.driver.query(text, tenant.number, row.seq, row.location)).length > 0;
  }
}

async function openEveryVersion(context: Context, id: string, onSlice: (seq: number) => void) {
  const found = { versions: 0, damaged: [] as string[] };
  const sound = new Set<string>();
  for await (const { tenant, rows, after } of walkVersions({ ...context, tenant: id })) {
    onSlice(after);
    for (const row of rows) if (await isDamaged(context, tenant, row, sound)) found.damaged.push(row.id);
    found.versions += rows.length;
  }
  return found;
}

/** The vCons whose latest version is missing, is another vCon's, or is hidden while they are live. */
async function countInconsistent(context: Context, id: string): Promise<number> {
  let inconsistent = 0;
  for (let after: string | undefined = ''; after !== undefined; ) {
    const { rows }: { rows: { uuid: string; state: string; implied: string }[] } = await withKeys(
      { ...context, tenant: id },
      `SELECT c.uuid, c.state,
         CASE WHEN v.id IS NULL THEN 'purged' WHEN v.hidden_at IS NULL THEN 'live' ELSE 'deleted' END AS implied
       FROM vcons c LEFT JOIN versions v ON v.tenant = c.tenant AND v.seq = c.seq AND v.uuid = c.uuid
       WHERE c.tenant = $1 AND c.uuid > $2 ORDER BY c.uuid LIMIT $3`,
      [after, VCONS_PER_SLICE],
    );
    inconsistent += rows.filter((row) => row.state !== row.implied).length;
    after = rows[VCONS_PER_SLICE - 1]?.uuid;
  }
  return inconsistent;
}

async function findPastDue(context: Context, tenant: Tenant) {
  const now = context.now();
  const found: { count: number; since: Micros | null } = { count: 0, since: null };
  for await (const candidates of candidatesBy(context.driver, tenant, now)) {
    for (const version of candidates) {
      const { at } = purgeDate(version, tenant.profile, now);
      if (at > now) continue;
      found.count += 1;
      found.since = Math.min(found.since ?? Infinity, Math.max(at, version.hidden_at));
    }
  }
  return found;
}

async function checkTenant(context: Context, tenant: Tenant, options: CheckOptions, onSlice: (seq: number) => void) {
  const { versions, damaged } = await openEveryVersion(context, tenant.id, onSlice);
  const inconsistent = await countInconsistent(context, tenant.id);
  const pastDue = await findPastDue(context, tenant);
  const loose = await context.driver.query<{ version: string }>(
    'SELECT version FROM loose_objects WHERE tenant = $1',
    tenant.number,
  );
  const overdueBefore = context.now() - (options.purgeIntervalSeconds ?? Infinity) * SECOND;
  const rotating = tenant.profile.formerKey !== null;
  return {
    damaged,
    leftovers: loose.map((object) => object.version),
    name: tenant.profile.name,
    oldest_past_due: formatOptionalTime(pastDue.since),
    past_due: pastDue.count,
    problems: [
      damaged.length > 0 && `Versions that do not open: ${damaged.length}.`,
      inconsistent > 0 && `vCons whose state disagrees with their latest version: ${inconsistent}.`,
      rotating && UNFINISHED_ROTATION,
      (pastDue.since ?? Infinity) < overdueBefore &&
        'A purge is overdue. Is a server sweeping, and is this clock right?',
    ].filter((problem) => problem !== false),
    rotation_stopped: rotating,
    versions,
    waiting: (await waitingIn(context, tenant)) ?? null,
  };
}

/** Opens every kept version, in slices and without a lock, so it runs beside live servers. */
export async function check(context: Context, options: CheckOptions): Promise<CheckReport> {
  const { driver, keyring } = context;
  const backlogs = new Map((await rotationBacklog(context)).map((backlog) => [backlog.tenant, backlog]));
  const active = await activeTenants(driver);
  const total = active.reduce((sum, row) => sum + row.log_seq, 0);
  const tenants: TenantReport[] = [];
  let done = 0;

  for (const { id, revision, log_seq } of active) {
    const tenant = await keyring.openIfPossible(driver, id, revision);
    const onSlice = (seq: number) => {
      options.signal?.throwIfAborted();
      options.onProgress?.(done + Math.min(seq, log_seq), total);
    };
    try {
      const found = tenant && {
        ...(await checkTenant(context, tenant, options, onSlice)),
        oldest_purge_awaiting_rotation: backlogs.get(id)?.oldest ?? null,
        purges_awaiting_rotation: backlogs.get(id)?.count ?? 0,
      };
      tenants.push({ ...UNOPENED, ...found, tenant: id });
    } catch (error) {
      // It was removed meanwhile.
      if (!hasCode(error, 'unknown-tenant')) throw error;
    }
    done += log_seq;
  }
  options.onProgress?.(total, total);
  return {
    tenants,
    summary: {
      oldest_removal_awaiting_master_rotation: backlogs.get(null)?.oldest ?? null,
      problems: tenants.reduce((sum, report) => sum + report.problems.length, 0),
      removed_tenants_awaiting_master_rotation: backlogs.get(null)?.count ?? 0,
      tenants: tenants.length,
      waiting: tenants.reduce((sum, report) => sum + (report.waiting?.versions ?? 0), 0),
    },
  };
}
