import type { WriteAction } from '../audit/actions.ts';
import { STORED } from '../audit/chain.ts';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import type { TenantContext } from '../context.ts';
import * as tables from '../db/tables.ts';
import { StoreError } from '../errors.ts';
import type { BlobRef } from '../objects/blob.ts';
import { packExtents } from '../objects/objects.ts';
import type { Upload } from '../objects/upload.ts';
import { blobsOf, type Manifest, sealManifest, sharingBlobs } from './manifest.ts';
import type { Staged } from './receive.ts';
import { fingerprintOf, type VersionRow, wrapSecrets } from './version.ts';

export interface NewVersion {
  staged: Staged;
  /** Of the audit record that stores it. */
  action: WriteAction;
}

/** Random nonces are safe for this many uses of one key (NIST SP 800-38D, section 8.3). */
const MAX_WRAPS = 2 ** 32;

export const setHidden = tables.versions.update('hidden_at');
export const setLatest = tables.vcons.update('state', 'seq');

/**
 * Writes the rows of new versions, the last of which becomes current, and says which uploaded objects they adopt.
 * `shared` are blobs of the replaced version to use in place of their copies. The tenant's lock keeps that version,
 * and so its blobs, from being purged meanwhile.
 */
export function addVersions(
  { actor, objects }: TenantContext,
  tenantTx: TenantTransaction,
  upload: Upload,
  uuid: string,
  versions: NewVersion[],
  replaced: VersionRow | undefined,
  shared: BlobRef[],
): { current: string; adopted: string[] } {
  if (tenantTx.row.wraps + versions.length > MAX_WRAPS) {
    throw new StoreError('limit-reached', "The tenant's key is worn out. Run vcon-server rekey tenant.");
  }
  tenantTx.row.wraps += versions.length;
  const tenant = tenantTx.tenant.number;
  const known = new Map(shared.map((blob) => [blob.digest, blob]));
  const used = new Set<string>();
  const adopted: string[] = [];

  function bodyColumns({ id, key, chunk, content }: Staged, seq: number) {
    if (chunk && objects.location === 'chunks') return { location: 'row', extents: null, body: chunk };
    if (chunk) {
      adopted.push(upload.adopt(tenantTx, id));
      return { location: objects.location, extents: packExtents([chunk]), body: null };
    }
    const manifest = sharingBlobs(content.manifest as Manifest, known);
    for (const { id: blob } of blobsOf(manifest)) {
      tenantTx.defer(tables.blobRefs.insert, { tenant, seq, blob });
      if (!used.has(blob)) adopted.push(...upload.adoptBlob(tenantTx, blob));
      used.add(blob);
    }
    return { location: 'blobs', extents: null, body: sealManifest(key, id, manifest) };
  }

  const status = replaced ? 200 : 201;
  const rows = versions.map(({ staged, action }, index) => {
    const { id, form, content, inflatedSize } = staged;
    const { seq, at } = tenantTx.record({ actor, action, status, target: uuid, version: id }, STORED);
    const version = {
      tenant,
      seq,
      uuid,
      id,
      stored_at: at,
      hidden_at: index === versions.length - 1 ? null : at,
      form,
      size: content.body.size,
      inflated_size: inflatedSize,
      fingerprint: fingerprintOf(tenantTx.tenant, staged.digest),
      ...bodyColumns(staged, seq),
    };
    tenantTx.defer(tables.versions.insert, version);
    tenantTx.defer(tables.dataKeys.insert, { tenant, seq, wrapped: wrapSecrets(tenantTx.tenant, version, staged) });
    return version;
  });
  const { id, seq, stored_at: at } = rows.at(-1) as (typeof rows)[number];
  if (replaced) {
    tenantTx.defer(setHidden, { tenant, seq: replaced.seq, hidden_at: at });
    tenantTx.defer(setLatest, { tenant, uuid, state: 'live', seq });
  } else {
    tenantTx.defer(tables.vcons.insert, { tenant, uuid, state: 'live', seq, first_stored_at: at, held: 0 });
  }
  return { current: id, adopted };
}
