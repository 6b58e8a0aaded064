import { type Layout, mapBlobs } from '@strongroom/vcon';
import { seal, unseal } from '../crypto/seal.ts';
import type { BlobRef } from '../objects/blob.ts';

/** How a large version is put together from blobs, with their keys. It is sealed in the version's row. */
export type Manifest = Layout<BlobRef>;

const purpose = (version: string) => `manifest/1 ${version}`;

export const sealManifest = (key: Buffer, version: string, manifest: Manifest) =>
  seal(key, Buffer.from(JSON.stringify(manifest)), purpose(version));

export const openManifest = (key: Buffer, version: string, sealed: Uint8Array): Manifest =>
  JSON.parse(unseal(key, sealed, purpose(version)).toString());

/** Each once. */
export function blobsOf(manifest: Manifest): BlobRef[] {
  const blobs = new Map<string, BlobRef>();
  mapBlobs(manifest, (blob) => {
    blobs.set(blob.id, blob);
    return blob;
  });
  return [...blobs.values()];
}

/** Makes a manifest use the blobs that are `known`, by digest, in place of copies of them. Its others become known. */
export function sharingBlobs(manifest: Manifest, known: Map<string, BlobRef>): Manifest {
  return mapBlobs(manifest, (blob) => {
    const shared = known.get(blob.digest) ?? blob;
    known.set(blob.digest, shared);
    return shared;
  });
}
