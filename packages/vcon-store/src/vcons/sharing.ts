import type { Tenant } from '../crypto/tenant.ts';
import { hasCode } from '../errors.ts';
import { type BlobRef, readThrough } from '../objects/blob.ts';
import type { Upload } from '../objects/upload.ts';
import { blobsOf, openManifest } from './manifest.ts';
import type { Staged } from './receive.ts';
import { type BodyRow, unlessDamaged, unwrapSecrets, type VersionRow } from './version.ts';

// A blob that was uploaded again is dropped in favour of the stored one, but only once that has been read and found
// intact. Otherwise sending a recording again to repair it would destroy the only good copy.

type Replaced = VersionRow & Partial<Pick<BodyRow, 'body'>>;

/** The blobs of the replaced version that the staged versions have uploaded again. */
export function duplicatedBlobs(tenant: Tenant, replaced: Replaced | undefined, staged: Staged[]): BlobRef[] {
  const stored = storedBlobs(tenant, replaced);
  if (stored.length === 0) return [];
  const storedIds = new Set(stored.map(({ id }) => id));
  const named = staged.flatMap(({ content }) => (content.manifest ? blobsOf(content.manifest) : []));
  const uploaded = new Set(named.filter(({ id }) => !storedIds.has(id)).map(({ digest }) => digest));
  return stored.filter(({ digest }) => uploaded.has(digest));
}

/** A version whose manifest does not open has nothing to share, and can still be replaced. */
function storedBlobs(tenant: Tenant, version: Replaced | undefined): BlobRef[] {
  if (version?.location !== 'blobs' || !version.body) return [];
  try {
    return blobsOf(openManifest(unwrapSecrets(tenant, version).key, version.id, version.body));
  } catch (error) {
    if (hasCode(error, 'damaged')) return [];
    throw error;
  }
}

export async function isIntact(upload: Upload, blob: BlobRef): Promise<boolean> {
  return (await unlessDamaged(() => readThrough(upload.openBlob(blob)).then(() => true))) ?? false;
}
