import { hash } from 'node:crypto';
import {
  checkDelivery,
  checkVcon,
  digestOfLayout,
  growsPast,
  inflatedSizeOf,
  isGzip,
  isTooLarge,
  LayoutReader,
  Lookahead,
  notGzip,
  piecesOf,
  splitVcon,
  type VconForm,
  withoutCopies,
} from '@strongroom/vcon';
import type { TenantContext } from '../context.ts';
import { asBuffer, KEY_BYTES } from '../crypto/seal.ts';
import { newId, random } from '../ids.ts';
import { UPLOAD_MEMORY_BYTES, type Upload } from '../objects/upload.ts';
import { MAX_PARSED_BYTES } from '../parser/pool.ts';
import type { Changed } from '../parser/write-tasks.ts';
import { yieldIfDue } from '../scheduler.ts';
import { type Content, contentInBlobs, contentInMemory } from './body.ts';
import { SMALL_BODY_BYTES, sealSmallBody } from './chunked-body.ts';
import type { Manifest } from './manifest.ts';
import type { VersionSecrets } from './version.ts';

/** A vCon as a client sends it, not yet checked. */
export interface SentVcon {
  /** A stream may be left unfinished, by its `return`, if the vCon is refused. */
  bytes: Uint8Array | AsyncIterable<Uint8Array>;
  /** The sender said that the bytes are gzip. */
  declaredGzip?: boolean | undefined;
}

/** A version that is sealed, and uploaded if it does not fit its row, but belongs to no vCon yet. */
export interface Staged extends VersionSecrets {
  id: string;
  form: VconForm;
  /** Null unless it is gzip. */
  inflatedSize: number | null;
  content: Content;
  /** The one chunk of a small body. A large one has a manifest in its content. */
  chunk?: Buffer;
  /** The SHA-256 of a large body, once `addWholeDigest` has worked it out. */
  wholeDigest?: Buffer;
}

/** Whether a vCon must have a valid uuid of its own. */
type Check = 'check' | 'checkDelivery';
export type Received = Staged & { uuid: string | undefined };

/** Checks a vCon and stages it. Throws a `VconError` if it cannot be kept. */
export async function receiveVcon(context: TenantContext, upload: Upload, sent: SentVcon, check: Check) {
  const { bytes, declaredGzip } = sent;
  if (bytes instanceof Uint8Array && bytes.length <= SMALL_BODY_BYTES) {
    const small = await receiveSmall(context, upload, asBuffer(bytes), declaredGzip, check);
    if (small) return small;
  }
  const chunks = chunksOf(bytes, context.signal);
  try {
    const input = new Lookahead(chunks);
    const head = await input.peek(SMALL_BODY_BYTES + 1);
    if (declaredGzip && !isGzip(head)) throw notGzip();
    const isUntried = head.length <= SMALL_BODY_BYTES && !(bytes instanceof Uint8Array);
    const small = isUntried && (await receiveSmall(context, upload, head, declaredGzip, check));
    if (small) return small;
    // It was admitted by the size that was sent, which says little of gzip. A short body gets here only by inflating.
    if (isGzip(head) || head.length <= SMALL_BODY_BYTES) await context.memory?.stream(UPLOAD_MEMORY_BYTES);
    return await receiveLarge(context, upload, input.takeUntil(), check);
  } finally {
    // Not awaited, since a read may still be waiting for the client.
    chunks.return().catch(() => {});
  }
}

async function* chunksOf(bytes: SentVcon['bytes'], signal?: AbortSignal): AsyncGenerator<Buffer, void> {
  for await (const chunk of bytes instanceof Uint8Array ? [bytes] : bytes) {
    signal?.throwIfAborted();
    yield* piecesOf(asBuffer(chunk));
  }
}

/** Undefined if it inflates to more than a small body may. */
async function receiveSmall(
  context: TenantContext,
  upload: Upload,
  bytes: Buffer,
  declaredGzip: boolean | undefined,
  check: Check,
): Promise<Received | undefined> {
  const { limits, supportedCritical } = context;
  const options = { declaredGzip, supportedCritical, maxInflatedBytes: Math.min(limits.inflated, SMALL_BODY_BYTES) };
  try {
    const { uuid, form, inflatedSize } = (check === 'check' ? checkVcon : checkDelivery)(bytes, options);
    return { uuid, ...(await stageSmall(context, upload, bytes, form, inflatedSize)) };
  } catch (error) {
    if (isTooLarge(error)) return undefined;
    throw error;
  }
}

async function receiveLarge(
  context: TenantContext,
  upload: Upload,
  chunks: AsyncIterable<Buffer>,
  check: Check,
): Promise<Received> {
  const { limits, supportedCritical, parser } = context;
  const manifest = await split(context, upload, chunks);
  // A payload that was too short to cut is inflated by the parser, out of what is left of the budget.
  const maxInflatedBytes = Math.min(limits.inflated - inflatedSizeOf(manifest), MAX_PARSED_BYTES);
  const inflated = contentInBlobs(manifest, upload.openBlob);
  const { uuid, form } = await parser.run(context, inflated, check, { supportedCritical, maxInflatedBytes });
  return { ...stageLarge(upload, manifest, form), uuid };
}

async function split(context: TenantContext, upload: Upload, chunks: AsyncIterable<Buffer>, known?: Content['media']) {
  const limits = { maxInflatedBytes: context.limits.inflated, maxTextBytes: MAX_PARSED_BYTES };
  const pace = () => yieldIfDue(context);
  const manifest = await splitVcon(chunks, { ...limits, createBlob: upload.createBlob, known, pace });
  await upload.flush();
  return manifest;
}

async function stageSmall(
  { objects }: TenantContext,
  upload: Upload,
  bytes: Buffer,
  form: VconForm,
  inflatedSize: number | null,
): Promise<Staged> {
  const [id, key] = [newId(), random(KEY_BYTES)];
  const chunk = await sealSmallBody(key, id, bytes);
  if (objects.location === 's3') await upload.put(id, [chunk]).then(() => upload.flush());
  const content = contentInMemory(bytes, inflatedSize);
  return { id, key, digest: hash('sha256', bytes, 'buffer'), form, inflatedSize, content, chunk };
}

function stageLarge(upload: Upload, manifest: Manifest, form: VconForm): Staged {
  return {
    id: newId(),
    key: random(KEY_BYTES),
    digest: digestOfLayout(manifest),
    form,
    inflatedSize: manifest.gzip ? manifest.size : null,
    content: contentInBlobs(withoutCopies(manifest), upload.openBlob),
  };
}

/**
 * Stages what the parser made of `base`. Its media is not copied: the new version refers to the same blobs.
 * `media` is what the stand-ins in the changed text stand for.
 */
export async function stageChanged(
  context: TenantContext,
  upload: Upload,
  base: Content,
  changed: Changed,
  media = base.media,
): Promise<Staged> {
  const bytes = asBuffer(changed.bytes);
  if (media.size === 0 && Math.max(bytes.length, changed.inflatedSize ?? 0) <= SMALL_BODY_BYTES) {
    return stageSmall(context, upload, bytes, 'unsigned', changed.inflatedSize);
  }
  const manifest = await split(context, upload, chunksOf(bytes), media);
  const { body, inflated } = context.limits;
  // Text that came in as gzip was bound by the other limit.
  const limit = base.text.size > body || base.manifest?.gzip ? inflated : body;
  if (!manifest.gzip && manifest.size > limit) throw growsPast(limit);

  if (!manifest.gzip) await copyOutOfGzip(upload, manifest, changed.removesText ? undefined : base.manifest);
  const staged = stageLarge(upload, manifest, 'unsigned');
  if (manifest.gzip || manifest.size > SMALL_BODY_BYTES) return staged;
  // Equal bytes must get equal digests, so what is small is kept as if it had been sent.
  return stageSmall(context, upload, await staged.content.body.read(), 'unsigned', null);
}

/**
 * Media that arrived inside gzip is read out of that gzip, which holds all the other text of its version too. So a new
 * version may share it only if it has all of that text, as it has that of `superseded`. Otherwise purging the old
 * version would leave what was removed readable, and the media is copied to blobs of its own.
 */
async function copyOutOfGzip(upload: Upload, manifest: Manifest, superseded: Manifest | undefined): Promise<void> {
  const shareable = new Set(superseded?.cuts.map(({ blob }) => blob?.id));
  const reader = new LayoutReader(manifest, upload.openBlob);
  for (const cut of manifest.cuts) {
    if (cut.inflatedAt === undefined || shareable.has(cut.blob?.id)) continue;
    const copy = upload.createBlob();
    for await (const piece of reader.written(cut).stream()) await copy.write(piece);
    Object.assign(cut, { blob: await copy.end(cut.digest), inflatedAt: undefined });
  }
  await upload.flush();
}
