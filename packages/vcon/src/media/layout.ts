import { hash } from 'node:crypto';
import type { VconFault } from '../errors.ts';
import { inflatedSource } from '../gzip.ts';
import type { Skeleton } from '../open.ts';
import { decodedLength, decodedSource, type SeekPoint } from './base64.ts';
import { type ByteSource, concatenated, loadedSource, sliceOf } from './byte-source.ts';
import { newStandIn, STAND_IN_LENGTH } from './stand-in.ts';

// A large vCon is kept in pieces. A "cut" is a long base64 string that was taken out of the JSON text, the "skeleton"
// is the text that remains, and a "blob" is whatever the caller keeps bytes in. All of it is plain data.

export interface Cut<Blob> {
  /** Where in the skeleton it was. */
  at: number;
  /** As written in the JSON text. */
  size: number;
  /** SHA-256, in hex, of what was written, and of the string's value. They differ if it has escapes. */
  digest: string;
  valueDigest: string;
  decodedSize: number;
  /** The last characters, if they are fewer than a group of four and no padding follows them. */
  openGroup: string;
  seekPoints?: SeekPoint[] | undefined;
  /** Absent inside a payload, whose cuts are read from the payload itself. */
  blob?: Blob | undefined;
  /** Present if the blob is a whole gzipped vCon: where the cut lies once that is inflated. */
  inflatedAt?: number | undefined;
  /** What a top-level `payload` holds. A fault counts only if the vCon proves to be signed. */
  payload?: Layer<Blob> | { fault: { code: VconFault; message: string } } | undefined;
}

/** One JSON text: the vCon's own, or that of a signed payload. */
export interface Layer<Blob> {
  gzip: boolean;
  /** Of the whole text, inflated. */
  size: number;
  /** Absent if `withoutCopies` has dropped it. */
  skeleton?: Blob | undefined;
  cuts: Cut<Blob>[];
}

export interface Layout<Blob> extends Layer<Blob> {
  /** The bytes as they were received, if they are gzip. */
  original?: Blob | undefined;
}

const innerLayer = <Blob>({ payload }: Cut<Blob>) => (payload && 'cuts' in payload ? payload : undefined);

/** Replaces each blob that a layout names. One blob may be named several times. */
export function mapBlobs<Blob>(layout: Layout<Blob>, map: (blob: Blob) => Blob): Layout<Blob> {
  const { original, skeleton, cuts } = layout;
  return {
    ...layout,
    original: original && map(original),
    skeleton: skeleton && map(skeleton),
    cuts: cuts.map((cut) => {
      const inner = innerLayer(cut);
      return { ...cut, blob: cut.blob && map(cut.blob), ...(inner && { payload: mapBlobs(inner, map) }) };
    }),
  };
}

/** Drops each skeleton that is only a copy: that of a text with no cuts, which is kept already as gzip or in a payload. */
export function withoutCopies<Blob>(layout: Layout<Blob>, isKept = layout.gzip): Layout<Blob> {
  if (layout.cuts.length === 0) return isKept ? { ...layout, skeleton: undefined } : layout;
  const cuts = layout.cuts.map((cut) => {
    const inner = innerLayer(cut);
    return inner ? { ...cut, payload: withoutCopies(inner, true) } : cut;
  });
  return { ...layout, cuts };
}

/** What all of its gzipped layers inflate to. */
export function inflatedSizeOf<Blob>({ gzip, size, cuts }: Layer<Blob>): number {
  return cuts
    .flatMap((cut) => innerLayer(cut) ?? [])
    .reduce((sum, inner) => sum + inflatedSizeOf(inner), gzip ? size : 0);
}

/** The bytes of text that parsing takes in: the skeletons and stand-ins of all layers. */
export function parsedSizeOf<Blob>({ size, cuts }: Layer<Blob>): number {
  return cuts.reduce((sum, cut) => {
    const inner = innerLayer(cut);
    return sum - cut.size + STAND_IN_LENGTH + (inner ? parsedSizeOf(inner) : 0);
  }, size);
}

/**
 * Equal for equal bytes. It is their SHA-256 if they are kept in one blob. Otherwise it is made of the pieces' digests,
 * so that a new version's can be had without reading the media that it shares.
 */
export function digestOfLayout({ original, skeleton, cuts }: Layout<{ digest: string }>): Buffer {
  const whole = original ?? (cuts.length === 0 ? skeleton : undefined);
  if (whole) return Buffer.from(whole.digest, 'hex');
  return hash('sha256', `layout ${skeleton?.digest} ${cuts.map(({ at, digest }) => `${at} ${digest}`)}`, 'buffer');
}

/** A cut, with its bytes as they were written. */
export interface Media<Blob> {
  cut: Cut<Blob>;
  written: ByteSource;
}

/** A stray character ends a cut, but decoders skip it. `rest` is what follows in its string, up to any padding. */
export function decodedMedia<Blob>({ cut, written }: Media<Blob>, rest = ''): ByteSource {
  const { decodedSize, openGroup, seekPoints } = cut;
  if (!rest) return decodedSource(written, decodedSize, seekPoints);
  const more = Buffer.from(openGroup + rest, 'base64');
  const wholeGroups = decodedSource(written, decodedSize - decodedLength(openGroup), seekPoints);
  return concatenated([wholeGroups, loadedSource(more.length, () => more)]);
}

/** Puts a vCon together again from its layout. */
export class LayoutReader<Blob extends { id: string }> {
  /** The bytes as they were received. */
  readonly body: ByteSource;
  /** The JSON text, inflated. */
  readonly text: ByteSource;
  /** By the ids of the stand-ins that `skeleton` has made. */
  readonly media = new Map<string, Media<Blob>>();
  readonly #layout: Layout<Blob>;
  readonly #open: (blob: Blob) => ByteSource;
  /** One for each gzip blob, so that reading its cuts in order inflates it once. */
  readonly #inflated = new Map<string, ByteSource>();

  constructor(layout: Layout<Blob>, open: (blob: Blob) => ByteSource) {
    this.#layout = layout;
    this.#open = open;
    const { original, size } = layout;
    this.text = original ? inflatedSource(open(original), size) : this.#joined();
    this.body = original ? open(original) : this.text;
  }

  /** What there is to parse. A gzipped vCon with no skeleton is given as it was received. */
  async skeleton(): Promise<Skeleton> {
    if (!this.#layout.skeleton) return { text: await this.body.read() };
    return this.#skeletonOf(this.#layout, this.text);
  }

  /** The bytes of one of the outermost layer's cuts. */
  written({ blob, inflatedAt, size }: Cut<Blob>): ByteSource {
    if (!blob) throw new TypeError('The cut lies in a payload.');
    if (inflatedAt === undefined) return this.#open(blob);
    const inflated = this.#inflated.get(blob.id) ?? inflatedSource(this.#open(blob), Number.POSITIVE_INFINITY);
    this.#inflated.set(blob.id, inflated);
    return sliceOf(inflated, inflatedAt, size);
  }

  #joined(): ByteSource {
    const { skeleton: blob, cuts } = this.#layout;
    const skeleton = this.#open(blob as Blob);
    const between = (index: number, end: number) => {
      const start = cuts[index - 1]?.at ?? 0;
      return sliceOf(skeleton, start, end - start);
    };
    const pieces = cuts.flatMap((cut, index) => [between(index, cut.at), this.written(cut)]);
    return concatenated([...pieces, between(cuts.length, skeleton.size)]);
  }

  async #skeletonOf({ skeleton, cuts }: Layer<Blob>, text: ByteSource): Promise<Skeleton> {
    if (!skeleton) return { text: await text.read() };
    const bytes = await this.#open(skeleton).read();
    if (cuts.length === 0) return { text: bytes };
    const pieces: Buffer[] = [];
    let payload: Skeleton['payload'];
    let [from, cutBytes] = [0, 0];
    for (const cut of cuts) {
      const media = { cut, written: cut.blob ? this.written(cut) : sliceOf(text, cut.at + cutBytes, cut.size) };
      const standIn = newStandIn(cut);
      this.media.set(standIn.id, media);
      pieces.push(bytes.subarray(from, cut.at), Buffer.from(standIn.text));
      [from, cutBytes] = [cut.at, cutBytes + cut.size];
      if (cut.payload && 'cuts' in cut.payload) {
        const { gzip, size } = cut.payload;
        const decoded = decodedMedia(media);
        payload = await this.#skeletonOf(cut.payload, gzip ? inflatedSource(decoded, size) : decoded);
      } else payload ??= cut.payload;
    }
    return { text: Buffer.concat([...pieces, bytes.subarray(from)]), payload };
  }
}
