import type { AuditAction } from '../audit/actions.ts';
import { recordFailure } from '../audit/record.ts';
import type { Lookups } from '../commit/lookups.ts';
import type { TenantContext } from '../context.ts';
import { hasCode } from '../errors.ts';
import { isId } from '../ids.ts';
import { formatPurgeTime, purgeDate } from '../retention/schedule.ts';
import { formatOptionalTime, formatTime } from '../time.ts';
import { type Content, liveStorage, openContent } from './body.ts';
import { holdsOf, lastRelease } from './holds.ts';
import { type OpenVersion, openVersion } from './open-version.ts';
import { hiddenVersions, kept, live, notFound, onVcon, VCON, VCON_WITH_BODY } from './vcon.ts';
import { BODY_COLUMNS, type BodyRow, type VersionRow, WITH_KEY } from './version.ts';

export interface ReadRequest {
  action: AuditAction;
  /** Whether a deleted vCon, and a version that is not current, may be read. */
  legal?: boolean;
  version?: string | undefined;
}

async function hiddenBody(lookups: Lookups, uuid: string, version: string): Promise<BodyRow[]> {
  return lookups.query<BodyRow>(
    `SELECT ${BODY_COLUMNS} FROM versions v ${WITH_KEY}
     WHERE v.tenant = $1 AND v.uuid = $2 AND v.hidden_at IS NOT NULL AND v.id = $3`,
    uuid,
    version,
  );
}

export function readVcon(
  context: TenantContext,
  uuid: string,
  { action, legal, version }: ReadRequest,
): Promise<OpenVersion> {
  return onVcon(context, uuid, {
    action,
    load: (lookups) =>
      Promise.all([
        lookups.find(VCON_WITH_BODY, uuid),
        version !== undefined && isId(version) ? hiddenBody(lookups, uuid, version) : [],
      ]),
    opens: ([[vcon]]) => version ?? vcon?.id,
    decide([[vcon], [hidden]], record, tenantTx) {
      const latest = legal ? kept(vcon) : live(vcon);
      const row = version === undefined || version === latest.id ? latest : hidden;
      if (!row) throw notFound();
      const content = openContent(liveStorage(context, context.signal), tenantTx.tenant, row);
      record(200, row.id);
      return openVersion(context, row, latest.state, content, {
        reopen: (error) => findAgain(context, action, row, error),
        fail: (error) => recordFailure(context, { action, target: uuid, version: row.id }, error),
      });
    },
  });
}

/**
 * An object is fetched after its read was recorded, and may have been moved or purged since, which is not damage.
 * Unless it was moved, a second record says why the read failed.
 */
async function findAgain(context: TenantContext, action: AuditAction, row: BodyRow, error: unknown): Promise<Content> {
  const { uuid, id } = row;
  if (!hasCode(error, 'damaged')) return recordFailure(context, { action, target: uuid }, error);
  return onVcon(context, uuid, {
    action,
    load: (lookups) => Promise.all([lookups.find(VCON_WITH_BODY, uuid), hiddenBody(lookups, uuid, id)]),
    opens: () => id,
    decide([[vcon], hidden], _record, tenantTx) {
      const found = [kept(vcon), ...hidden].find((version) => version.id === id);
      if (!found) throw notFound();
      if (found.location === row.location) throw error;
      return openContent(liveStorage(context, context.signal), tenantTx.tenant, found);
    },
  });
}

export interface VersionInfo {
  current: boolean;
  hidden_at: string | null;
  /** Null while it is current or held, and for a period that never ends. */
  purge_at: string | null;
  stored_at: string;
  version: string;
}

export function listVersions(context: TenantContext, uuid: string): Promise<VersionInfo[]> {
  return onVcon(context, uuid, {
    action: 'legal_versions',
    load: (lookups) => Promise.all([lookups.find(VCON, uuid), hiddenVersions(lookups, uuid), holdsOf(lookups, uuid)]),
    decide([[vcon], hidden, holds], record, tenantTx) {
      const latest = kept(vcon);
      const { at: now } = record(200);
      const released_at = lastRelease(holds);
      const purgeAt = ({ seq, stored_at, hidden_at }: VersionRow) =>
        hidden_at === null || latest.held
          ? null
          : formatPurgeTime(purgeDate({ seq, stored_at, hidden_at, released_at }, tenantTx.tenant.profile, now).at);
      return (latest.state === 'live' ? [...hidden, latest] : hidden).map((version) => ({
        current: version.hidden_at === null,
        hidden_at: formatOptionalTime(version.hidden_at),
        purge_at: purgeAt(version),
        stored_at: formatTime(version.stored_at),
        version: version.id,
      }));
    },
  });
}
