import type { AuditAction } from '../audit/actions.ts';
import type { Detail } from '../audit/chain.ts';
import { count } from '../audit/record.ts';
import type { Lookup, Lookups } from '../commit/lookups.ts';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import type { TenantContext } from '../context.ts';
import { damaged } from '../crypto/seal.ts';
import { StoreError } from '../errors.ts';
import type { Micros } from '../time.ts';
import { BODY_COLUMNS, type BodyRow, VERSION_COLUMNS, type VersionRow, WITH_KEY } from './version.ts';

export type VconState = 'live' | 'deleted';

interface VconColumns {
  vcon: string;
  state: VconState | 'purged';
  first_stored_at: Micros;
  held: number;
}

/** A vCon with its latest kept version, whose columns are null on a tombstone. */
export type VconRow<Version = VersionRow> = VconColumns & Version;

/**
 * An outer join, which `coalesce` keeps from being rewritten, makes PostgreSQL probe for each uuid. Given `= ANY` it
 * reads all of a tenant's rows until the table has statistics.
 */
const vconLookup = <Version>(columns: string): Lookup<VconRow<Version>> => ({
  text: `SELECT c.uuid AS vcon, c.state, c.first_stored_at, c.held, ${columns}
         FROM unnest($2::text[]) AS wanted (value) LEFT JOIN vcons c ON c.tenant = $1 AND c.uuid = wanted.value
         LEFT JOIN versions v ON v.tenant = c.tenant AND v.seq = c.seq ${WITH_KEY}
         WHERE coalesce(c.uuid, '') <> ''`,
  keyOf: (row) => row.vcon,
});

export const VCON = vconLookup<VersionRow>(VERSION_COLUMNS);
export const VCON_WITH_BODY = vconLookup<BodyRow>(BODY_COLUMNS);

/** Every kept version but the current one, oldest first. */
export const hiddenVersions = async (lookups: Pick<Lookups, 'query'>, uuid: string) =>
  (
    await lookups.query<VersionRow>(
      `SELECT ${VERSION_COLUMNS} FROM versions v ${WITH_KEY}
       WHERE v.tenant = $1 AND v.uuid = $2 AND v.hidden_at IS NOT NULL`,
      uuid,
    )
  ).sort((a, b) => a.seq - b.seq);

export const notFound = () => new StoreError('not-found', 'This tenant holds no such vCon or version.');
const gone = (state: string) => new StoreError('gone', `The vCon was ${state}.`);

/** A vCon that still has a version, deleted or not. */
export function kept<Row extends VconRow>(vcon: Row | undefined): Row & { state: VconState } {
  if (!vcon) throw notFound();
  if (vcon.state === 'purged') throw gone('purged');
  if (vcon.uuid !== vcon.vcon) throw damaged();
  return vcon as Row & { state: VconState };
}

export function live<Row extends VconRow>(vcon: Row | undefined): Row & { state: VconState } {
  const found = kept(vcon);
  if (found.state === 'deleted') throw gone('deleted');
  return found;
}

/** Writes an operation's record, and gives its seq and time. */
export type Recorder = (
  status: number,
  version?: string,
  kind?: number,
  detail?: Detail,
) => { seq: number; at: Micros };

interface VconJob<Result, Loaded> {
  action: AuditAction;
  changes?: boolean;
  weight?: number;
  load(lookups: Lookups): Promise<Loaded>;
  /** Refuses by throwing, before it has recorded or changed anything. */
  decide(loaded: Loaded, record: Recorder, tenantTx: TenantTransaction): Result;
  /** The version to name if it turns out damaged. */
  opens?(loaded: Loaded): string | undefined;
}

/** Runs an operation on one vCon in the next shared commit, recording its refusal too. */
export function onVcon<Result, Loaded>(
  context: TenantContext,
  uuid: string,
  job: VconJob<Result, Loaded>,
): Promise<Result> {
  const { tenant, actor } = context;
  const { action, changes, weight, load } = job;
  let unrecorded: StoreError | undefined;
  const running = context.group.run<Result, Loaded>({
    tenant,
    subject: uuid,
    changes,
    weight,
    load,
    decide(tenantTx, loaded) {
      const record: Recorder = (status, version, kind, detail) =>
        tenantTx.record({ actor, action, status, target: uuid, version, detail }, kind);
      try {
        return job.decide(loaded, record, tenantTx);
      } catch (error) {
        if (!(error instanceof StoreError)) throw error;
        if (!context.refusals.admit(context)) unrecorded = error;
        else record(error.status, error.code === 'damaged' ? job.opens?.(loaded) : undefined);
        throw error;
      }
    },
  });
  return running.catch(async (error) => {
    if (unrecorded && error === unrecorded) await count(context, { action, status: unrecorded.status });
    throw error;
  });
}
