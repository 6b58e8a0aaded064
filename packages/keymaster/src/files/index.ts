import { isJsonObject, NodeError } from '@strongroom/did-cid';
import { structuresIn } from '../assets/structures.ts';
import { download, upload } from '../core/blobs.ts';
import { type AssetOptions, checkAssetOptions, createAsset } from '../core/create.ts';
import { assetDataOf } from '../core/documents.ts';
import { mediaTypeOf } from '../core/media-type.ts';
import { noteIfRevoked } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { mergeData } from '../core/update.ts';
import { invalidParameter } from '../errors.ts';
import { measureImage, realImageType } from './images.ts';

export interface Content {
  bytes: Buffer;
  name?: string | undefined;
  mimeType?: string | undefined;
}

/** What an asset says of its file. Anyone may have written it, so only the CID is sure to be there. */
export interface FileInfo {
  did: string;
  cid: string;
  name: string;
  mimeType: string;
  size: number | undefined;
  /** Width and height, if the asset is an image. */
  image: unknown;
}

type Kind = 'file' | 'image';

/** Stores bytes unencrypted, and makes an asset that points to them. */
export async function createFile(session: Session, kind: Kind, content: Content, options: AssetOptions) {
  checkAssetOptions(session, options);
  return createAsset(session, await store(session, kind, content, kind), options);
}

/** Replaces an asset's file. Without a new name, it keeps the one it has. */
export function updateFile(session: Session, kind: Kind, ref: string, content: Content): Promise<void> {
  return mergeData(session, ref, async (present, latest) => {
    const { file, image } = present;
    // Throws for someone else's DID, before anything is made public.
    session.asControllerOf(latest);
    const other = structuresIn(present, true).find(({ members }) => !members.includes('file'));
    if (other && !file) {
      throw invalidParameter(`this is ${other.kind}, and the ${kind} would be published beside it, unencrypted`);
    }
    const name = isJsonObject(file) && typeof file.filename === 'string' ? file.filename : kind;
    const data = await store(session, kind, content, name);
    if (!image || data.image) return data;
    return { ...data, image: (await measureImage(content.bytes))?.size ?? null };
  });
}

async function store(session: Session, kind: Kind, { bytes, name, mimeType }: Content, defaultName: string) {
  const image = kind === 'image' ? await measureImage(bytes) : undefined;
  if (kind === 'image' && !image) throw invalidParameter('buffer (it is not an image in a known format)');
  const [cid, type] = await Promise.all([upload(session, bytes, 'data'), image?.type ?? mediaTypeOf(bytes, mimeType)]);
  return {
    file: { cid, filename: name || defaultName, type, bytes: bytes.length },
    ...(image && { image: image.size }),
  };
}

/** Gives `null` for anything but a file or image asset. */
export async function fileInfo(session: Session, ref: string): Promise<FileInfo | null> {
  const did = await session.lookup(ref);
  const asset = await session.resolve(did);
  noteIfRevoked(session, asset);
  const { file, image } = assetDataOf(asset);
  if (!isJsonObject(file) || typeof file.cid !== 'string' || !file.cid) return null;
  const { cid, filename, type, bytes } = file;
  return {
    did,
    cid,
    name: typeof filename === 'string' ? filename : 'file',
    mimeType: typeof type === 'string' ? realImageType(type) : 'application/octet-stream',
    size: typeof bytes === 'number' && bytes >= 0 ? bytes : undefined,
    image,
  };
}

export async function fileBytes(session: Session, { did, cid, size }: FileInfo): Promise<Buffer> {
  const unavailable = (cause: string) =>
    new NodeError('unavailable', `Asset data is unavailable for ${did} (CID: ${cid.slice(0, 200)}). ${cause}`);
  const bytes = await download(session, cid, 'data').catch((error) => {
    throw error instanceof NodeError ? unavailable(error.message) : error;
  });
  if (size !== undefined && size !== bytes.length)
    throw unavailable(`It has ${bytes.length} bytes, not the ${size} recorded`);
  return bytes;
}
