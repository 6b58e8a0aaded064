import {
  type ByteSource,
  LayoutReader,
  loadedSource,
  type Media,
  parsedSizeOf,
  type VconInput,
} from '@strongroom/vcon';
import type { Context } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import { type BlobRef, blobSource } from '../objects/blob.ts';
import { type Storage, storedParts } from '../objects/parts.ts';
import { openChunks } from './chunked-body.ts';
import { type Manifest, openManifest } from './manifest.ts';
import { type BodyRow, unwrapSecrets } from './version.ts';

/** A vCon, stored or about to be, however it is kept. */
export interface Content {
  /** The id of a version that is stored. */
  version?: string | undefined;
  /** The bytes as they were received. */
  body: ByteSource;
  /** The JSON text, inflated. */
  text: ByteSource;
  /** Undefined unless it is kept in blobs. */
  manifest?: Manifest;
  /** Loads what there is to parse, which has `parsedSize` bytes once inflated. */
  load(): Promise<VconInput>;
  parsedSize: number;
  /** What the stand-ins in the loaded text stand for, by their ids. */
  media: ReadonlyMap<string, Media<BlobRef>>;
}

const NO_MEDIA: Content['media'] = new Map();

const wholeContent = (
  { body, text }: Pick<Content, 'body' | 'text'>,
  parsedSize: number,
  version?: string,
): Content => ({
  version,
  body,
  text,
  load: () => body.read(),
  parsedSize,
  media: NO_MEDIA,
});

/** For a small vCon that is only to be parsed, which inflates it. */
export function contentInMemory(bytes: Buffer, inflatedSize: number | null): Content {
  const body = loadedSource(bytes.length, () => bytes);
  return wholeContent({ body, text: body }, inflatedSize ?? bytes.length);
}

export function contentInBlobs(manifest: Manifest, openBlob: (blob: BlobRef) => ByteSource): Content {
  const reader = new LayoutReader(manifest, openBlob);
  const { body, text, media } = reader;
  return { body, text, manifest, load: () => reader.skeleton(), parsedSize: parsedSizeOf(manifest), media };
}

export const storedInBlobs = (storage: Storage, tenant: string, manifest: Manifest) =>
  contentInBlobs(manifest, (blob) => blobSource(blob, storedParts(storage, tenant)));

export const liveStorage = ({ driver, objects }: Context, signal?: AbortSignal): Storage => ({
  sql: driver,
  objects,
  signal,
});

/** Opens a version. Its key, and whatever lies in its row, are authenticated at once, and the rest as it is read. */
export function openContent(storage: Storage, tenant: Tenant, row: BodyRow): Content {
  const { key } = unwrapSecrets(tenant, row);
  if (row.location !== 'blobs')
    return wholeContent(openChunks(storage, tenant.id, row, key), row.inflated_size ?? row.size, row.id);
  const manifest = openManifest(key, row.id, row.body ?? new Uint8Array());
  return { ...storedInBlobs(storage, tenant.id, manifest), version: row.id };
}
