import { VconError } from '@strongroom/vcon';
import type { WriteAction } from '../audit/actions.ts';
import { recordFailure } from '../audit/record.ts';
import type { Lookups } from '../commit/lookups.ts';
import type { TenantContext } from '../context.ts';
import { StoreError } from '../errors.ts';
import { Upload } from '../objects/upload.ts';
import { addVersions, type NewVersion } from './add-versions.ts';
import { receiveVcon, type SentVcon, wholeDigestOf } from './receive.ts';
import { live, onVcon, VCON, VCON_WITH_BODY, type VconRow } from './vcon.ts';
import { unwrapSecrets, VERSION_COLUMNS, type VersionRow, WITH_KEY } from './version.ts';

export interface Stored {
  uuid: string;
  version: string;
  outcome: 'created' | 'replaced' | 'unchanged';
}

/** What is stored under the uuid of an incoming vCon. */
export interface Existing {
  vcon: VconRow | undefined;
  /** Hidden versions of the incoming size, newest first, if the rule asked for them. */
  hidden: VersionRow[];
  hasSameBytes(version: VersionRow): boolean;
}

/**
 * Says what to do with an incoming vCon: refuse by throwing, name a version that will do, or add one. A rule that
 * must first read the vCon's history answers `{ compareWith }`, its latest version, and nothing is recorded.
 */
interface Rule<Undecided = never> {
  action: WriteAction;
  needsHidden?: boolean;
  judge(existing: Existing): { id: string } | 'add' | Undecided;
}

export interface Undecided {
  compareWith: VersionRow;
}

/** Each is unwrapped to be compared. A bound keeps the cost of a new version from growing with the old ones. */
const MAX_SAME_SIZE = 64;

export function replaceable<Row extends VconRow>(vcon: Row | undefined): Row {
  const current = live(vcon);
  if (current.form === 'unsigned') return current;
  throw new StoreError('immutable', `The current version is ${current.form}, so it cannot be replaced.`);
}

export const conflict = () =>
  new StoreError('conflict', 'Another vCon is stored under this uuid. Replace it, naming its current version.');

export const createRule: Rule = {
  action: 'create',
  judge({ vcon, hasSameBytes }) {
    if (!vcon) return 'add';
    if (hasSameBytes(live(vcon))) return vcon;
    throw conflict();
  },
};

export function requireCurrent(vcon: VconRow | undefined, expected: string): void {
  if (replaceable(vcon).id === expected) return;
  throw new StoreError('precondition-failed', 'That is not the current version. Read the vCon again.');
}

export const replaceRule = (expected: string, action: WriteAction): Rule => ({
  action,
  judge({ vcon }) {
    requireCurrent(vcon, expected);
    return 'add';
  },
});

/** Lends an upload, and removes whatever of it has not been stored by the end. */
export async function uploading<Result>(context: TenantContext, use: (upload: Upload) => Promise<Result>) {
  const upload = new Upload(context);
  try {
    return await use(upload);
  } finally {
    await upload.discard();
  }
}

/** `expected` is the uuid that the vCon must have, if the request names one. */
export function storeVcon(context: TenantContext, sent: SentVcon, rule: Rule, expected?: string): Promise<Stored> {
  const { action } = rule;
  return uploading(context, async (upload) => {
    const { uuid, ...staged } = await receiveVcon(context, upload, sent, 'check').catch((error) =>
      recordFailure(context, { action, target: expected }, error),
    );
    if (!uuid || (expected ?? uuid) !== uuid) {
      throw new VconError('path-uuid-mismatch', 'The vCon has another uuid than the one that it is to replace.');
    }
    return commitVersions<never>(context, upload, uuid, [{ staged, action }], rule);
  });
}

const hiddenOfSize = (lookups: Lookups, uuid: string, size: number) =>
  lookups.query<VersionRow>(
    `SELECT ${VERSION_COLUMNS} FROM versions v /* INDEXED BY versions_by_size */ ${WITH_KEY}
     WHERE v.tenant = $1 AND v.uuid = $2 AND v.size = $3 AND v.hidden_at IS NOT NULL
     ORDER BY v.seq DESC LIMIT ${MAX_SAME_SIZE}`,
    uuid,
    size,
  );

/** Adds the versions in one commit, or none of them. The rule judges the first, and the last becomes current. */
export async function commitVersions<Deferred extends Undecided>(
  context: TenantContext,
  upload: Upload,
  uuid: string,
  versions: [NewVersion, ...NewVersion[]],
  rule: Rule<Deferred>,
  wholeDigest?: Buffer,
): Promise<Stored | Deferred> {
  context.signal?.throwIfAborted();
  const { staged } = versions[0];
  const { size } = staged.content.body;
  const usesBlobs = versions.some(({ staged }) => !staged.chunk);
  let adopted: string[] = [];
  const result = await onVcon(context, uuid, {
    action: rule.action,
    changes: true,
    weight: versions.reduce((sum, { staged }) => sum + (staged.chunk?.length ?? 0), 0),
    load: (lookups) =>
      Promise.all([
        lookups.find<VconRow>(usesBlobs ? VCON_WITH_BODY : VCON, uuid),
        rule.needsHidden ? hiddenOfSize(lookups, uuid, size) : [],
        upload.hasExpired(lookups),
      ]),
    opens: ([[vcon]]) => vcon?.id,
    decide([[vcon], hidden, hasExpired], record, tenantTx): Stored | Deferred | undefined {
      // Before schema 4 a large body's digest was that of all its bytes, which then has to be worked out.
      const isOlderFormat = (version?: VersionRow) =>
        !staged.chunk && version?.size === size && version.place !== 'blobs';
      if (!wholeDigest && [vcon, ...hidden].some(isOlderFormat)) return undefined;
      const hasSameBytes = (version: VersionRow) =>
        unwrapSecrets(tenantTx.tenant, version).digest.equals((isOlderFormat(version) && wholeDigest) || staged.digest);

      adopted = [];
      const verdict = rule.judge({ vcon, hidden, hasSameBytes });
      if (verdict !== 'add') {
        if ('compareWith' in verdict) return verdict;
        record(200, verdict.id);
        return { uuid, version: verdict.id, outcome: 'unchanged' };
      }
      if (hasExpired) throw new StoreError('unavailable', 'The upload took too long. Send the vCon again.');
      const added = addVersions(context, tenantTx, upload, uuid, versions, vcon);
      adopted = added.adopted;
      return { uuid, version: added.current, outcome: vcon ? 'replaced' : 'created' };
    },
  });
  upload.forget(adopted);
  if (result) return result;
  const digest = await wholeDigestOf(staged).catch((error) =>
    recordFailure(context, { action: rule.action, target: uuid }, error),
  );
  return commitVersions(context, upload, uuid, versions, rule, digest);
}
