import { VconError } from '@strongroom/vcon';
import type { WriteAction } from '../audit/actions.ts';
import { recordFailure } from '../audit/record.ts';
import type { TenantContext } from '../context.ts';
import { StoreError } from '../errors.ts';
import { Upload } from '../objects/upload.ts';
import { addVersions, type NewVersion } from './add-versions.ts';
import { receiveVcon, type SentVcon } from './receive.ts';
import { addWholeDigest, isSameBytes, lacksDigestFor } from './same-bytes.ts';
import { duplicatedBlobs, isIntact } from './sharing.ts';
import { live, onVcon, VCON, VCON_WITH_BODY, type VconRow } from './vcon.ts';
import type { VersionRow } from './version.ts';

export interface Stored {
  uuid: string;
  version: string;
  outcome: 'created' | 'replaced' | 'unchanged';
}

/** What is stored under the uuid of an incoming vCon. */
export interface Existing {
  vcon: VconRow | undefined;
  hasSameBytes(version: VersionRow): boolean;
}

/**
 * Says what to do with an incoming vCon: refuse by throwing, name a version that will do, or add one. A rule that
 * must first read the vCon's history answers `{ compareWith }`, its latest version, and nothing is recorded.
 */
interface Rule<Undecided = never> {
  action: WriteAction;
  judge(existing: Existing): { id: string } | 'add' | Undecided;
}

export interface Undecided {
  compareWith: VersionRow;
}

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
    const staged = await receiveVcon(context, upload, sent, 'check').catch((error) =>
      recordFailure(context, { action, target: expected }, error),
    );
    const { uuid } = staged;
    if (!uuid || (expected ?? uuid) !== uuid) {
      throw new VconError('path-uuid-mismatch', 'The vCon has another uuid than the one that it is to replace.');
    }
    return commitVersions<never>(context, upload, uuid, [{ staged, action }], rule);
  });
}

/** Slow reading that a commit needs first. It is done outside the tenant's lock, and the commit is then tried again. */
type Preparation = () => Promise<void>;

/**
 * Adds the versions in one commit, or none of them. The rule judges the first, and the last becomes current.
 * `intact` has, by their ids, the stored blobs that an earlier try has checked.
 */
export async function commitVersions<Deferred extends Undecided>(
  context: TenantContext,
  upload: Upload,
  uuid: string,
  versions: [NewVersion, ...NewVersion[]],
  rule: Rule<Deferred>,
  intact = new Map<string, boolean>(),
): Promise<Stored | Deferred> {
  context.signal?.throwIfAborted();
  const { staged } = versions[0];
  const usesBlobs = versions.some(({ staged }) => !staged.chunk);
  let adopted: string[] = [];
  const result = await onVcon(context, uuid, {
    action: rule.action,
    changes: true,
    weight: versions.reduce((sum, { staged }) => sum + (staged.chunk?.length ?? 0), 0),
    load: (lookups) =>
      Promise.all([lookups.find<VconRow>(usesBlobs ? VCON_WITH_BODY : VCON, uuid), upload.hasExpired(lookups)]),
    opens: ([[vcon]]) => vcon?.id,
    decide([[vcon], hasExpired], record, tenantTx): Stored | Deferred | Preparation {
      adopted = [];
      if (vcon && lacksDigestFor(staged, vcon)) return () => addWholeDigest(staged);
      const verdict = rule.judge({ vcon, hasSameBytes: (version) => isSameBytes(tenantTx.tenant, staged, version) });
      if (verdict !== 'add') {
        if ('compareWith' in verdict) return verdict;
        record(200, verdict.id);
        return { uuid, version: verdict.id, outcome: 'unchanged' };
      }
      if (hasExpired) throw new StoreError('unavailable', 'The upload took too long. Send the vCon again.');
      const all = versions.map(({ staged }) => staged);
      const duplicated = duplicatedBlobs(tenantTx.tenant, vcon, all);
      const unchecked = duplicated.filter(({ id }) => !intact.has(id));
      if (unchecked.length > 0) {
        return async () => {
          for (const blob of unchecked) intact.set(blob.id, await isIntact(upload, blob));
        };
      }
      const shared = duplicated.filter(({ id }) => intact.get(id));
      const added = addVersions(context, tenantTx, upload, uuid, versions, vcon, shared);
      adopted = added.adopted;
      return { uuid, version: added.current, outcome: vcon ? 'replaced' : 'created' };
    },
  });
  upload.forget(adopted);
  if (typeof result !== 'function') return result;
  await result().catch((error) => recordFailure(context, { action: rule.action, target: uuid }, error));
  return commitVersions(context, upload, uuid, versions, rule, intact);
}
