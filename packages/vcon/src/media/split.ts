import { createHash, type Hash } from 'node:crypto';
import { VconError } from '../errors.ts';
import { InflationBudget, inflateStream, isGzip } from '../gzip.ts';
import { MAX_DEPTH, QUOTE } from '../json.ts';
import { signedTooOften } from '../open.ts';
import { namingFormat } from '../sniff.ts';
import { decodedLength, decodePayload, isMedia, readRun, runAt, type SeekPoint, wholeGroups } from './base64.ts';
import type { Cut, Layer, Layout } from './layout.ts';
import { LongStringFinder } from './lexer.ts';
import { Lookahead } from './lookahead.ts';
import { dataUriLength, STAND_IN_LENGTH, standInAt } from './stand-in.ts';

/** Shorter base64 stays in the text. Changing this, or `isMedia`, changes the digests of stored versions. */
const MIN_CUT_BYTES = 64 * 1024;
/** Enough to judge a string: a data URI's prefix, the shortest cut, and an escape that straddles its end. */
const LOOKAHEAD_BYTES = MIN_CUT_BYTES + 512;
const SEEK_POINT_BYTES = 2 ** 20;
const MAY_BE_OBJECT = /^(?:\xef\xbb\xbf)?[ \t\r\n]*(?:\{|$)/;

export interface BlobWriter<Blob> {
  /** The bytes may be overwritten once this resolves. */
  write(bytes: Buffer): Promise<void>;
  /** `digest` is the SHA-256 of all that was written, in hex. */
  end(digest: string): Promise<Blob>;
}

export interface SplitOptions<Blob> {
  /** Not every blob ends up in the layout. The caller removes those that do not. */
  createBlob(): BlobWriter<Blob>;
  /** For all layers together, media included. */
  maxInflatedBytes: number;
  /** For all layers together, without the media. */
  maxTextBytes: number;
  /** The cuts that stand-ins in the text refer to, by their ids. */
  known?: ReadonlyMap<string, { cut: Cut<Blob> }> | undefined;
  /** Awaited between steps, so that the caller can share the event loop. Gzip can bring much work in few bytes. */
  pace?: (() => Promise<void>) | undefined;
}

/**
 * Streams a vCon into blobs, cutting the media out of its text, through gzip and signed layers. It holds no more than
 * a chunk or two, and the result does not depend on where chunks end. Whether the JSON is valid is left to the parser.
 *
 * @example
 * const layout = await splitVcon(request, options);
 * checkVcon(await new LayoutReader(layout, openBlob).skeleton(), checkOptions);
 */
export async function splitVcon<Blob>(
  chunks: AsyncIterable<Buffer>,
  options: SplitOptions<Blob>,
): Promise<Layout<Blob>> {
  const splitter = new Splitter(options);
  const input = new Lookahead(chunks);
  if (!isGzip(await input.peek(2))) return splitter.layer(input.takeUntil(), 0);

  const copy = new DigestingWriter(options.createBlob());
  const layer = await splitter.layer(copy.tee(input.takeUntil()), 0);
  const original = await copy.end();
  let cutBytes = 0;
  for (const cut of layer.cuts) {
    Object.assign(cut, { blob: original, inflatedAt: cut.at + cutBytes });
    cutBytes += cut.size;
  }
  return { ...layer, original };
}

class DigestingWriter<Blob> {
  size = 0;
  readonly #hash = createHash('sha256');
  readonly #blob: BlobWriter<Blob>;

  constructor(blob: BlobWriter<Blob>) {
    this.#blob = blob;
  }

  write(bytes: Buffer): Promise<void> {
    this.size += bytes.length;
    this.#hash.update(bytes);
    return this.#blob.write(bytes);
  }

  async *tee(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      await this.write(chunk);
      yield chunk;
    }
  }

  end(): Promise<Blob> {
    return this.#blob.end(this.#hash.digest('hex'));
  }
}

/** Works out what a cut records of its run, as the run passes. */
class RunSummary {
  #size = 0;
  #decoded = 0;
  #carried = '';
  #endsInPadding = false;
  #hasInnerPadding = false;
  readonly #hash = createHash('sha256');
  /** Forked from `#hash` at the first escape. Until then the two are the same. */
  #valueHash: Hash | undefined;
  readonly #seekPoints: SeekPoint[] = [];

  add(written: Buffer, value: string): void {
    if (this.#size >= (this.#seekPoints.length + 1) * SEEK_POINT_BYTES) {
      this.#seekPoints.push([this.#size, this.#decoded, this.#carried]);
    }
    if (value.length < written.length) this.#valueHash ??= this.#hash.copy();
    this.#hash.update(written);
    this.#valueHash?.update(value, 'latin1');
    this.#size += written.length;
    const [whole, carried] = wholeGroups(this.#carried, value);
    this.#decoded += decodedLength(whole);
    this.#carried = carried;
    this.#hasInnerPadding ||= (this.#endsInPadding && value[0] !== '=') || (value.includes('=') && /=[^=]/.test(value));
    this.#endsInPadding = value.endsWith('=');
  }

  end() {
    const digest = this.#hash.digest('hex');
    return {
      size: this.#size,
      digest,
      valueDigest: this.#valueHash?.digest('hex') ?? digest,
      decodedSize: this.#decoded + decodedLength(this.#carried),
      openGroup: this.#carried,
      seekPoints: this.#valueHash || this.#hasInnerPadding ? this.#seekPoints : undefined,
    };
  }
}

class Splitter<Blob> {
  readonly #options: SplitOptions<Blob>;
  readonly #inflation: InflationBudget;
  #textBytes = 0;

  constructor(options: SplitOptions<Blob>) {
    this.#options = options;
    this.#inflation = new InflationBudget(options.maxInflatedBytes);
  }

  /** `depth` counts the signed layers around this one. */
  async layer(chunks: AsyncIterable<Buffer>, depth: number): Promise<Layer<Blob>> {
    const sent = new Lookahead(chunks);
    const gzip = isGzip(await sent.peek(2));
    const input = gzip ? new Lookahead(inflateStream(sent.takeUntil(), this.#inflation)) : sent;
    const head = (await input.peek(LOOKAHEAD_BYTES)).subarray(0, LOOKAHEAD_BYTES);
    if (!MAY_BE_OBJECT.test(head.toString('latin1'))) {
      throw namingFormat(head, new VconError('not-json', 'A vCon is one JSON object; this does not begin like one.'));
    }

    // Gzip and payloads must be kept as they came, so their cuts are read from there and are not kept again.
    const isKeptElsewhere = gzip || depth > 0;
    const skeleton = new DigestingWriter(this.#options.createBlob());
    const keep = (length: number) => {
      this.#countText(length);
      return skeleton.write(input.take(length));
    };
    const finder = new LongStringFinder(STAND_IN_LENGTH);
    const cuts: Cut<Blob>[] = [];
    let size = 0;
    for (;;) {
      const ahead = await input.peek(2 * LOOKAHEAD_BYTES);
      if (ahead.length === 0) break;
      await this.#options.pace?.();
      const isLast = ahead.length < 2 * LOOKAHEAD_BYTES;
      const { stop, found } = finder.advance(ahead, isLast ? ahead.length : ahead.length - LOOKAHEAD_BYTES);
      const prefix = found ? dataUriLength(ahead.toString('latin1', stop, stop + 256)) : 0;
      await keep(stop + prefix);
      if (!found) continue;
      const isPayload = finder.isPayload && prefix === 0;
      const cut = await this.#cut(
        input,
        ahead.subarray(stop + prefix),
        isPayload ? depth + 1 : undefined,
        isKeptElsewhere,
      );
      if (!cut) continue;
      this.#countText(STAND_IN_LENGTH);
      cuts.push({ ...cut, at: skeleton.size });
      size += cut.size;
    }
    size += skeleton.size;
    return { gzip, size, cuts, skeleton: await skeleton.end() };
  }

  #countText(bytes: number): void {
    const { maxTextBytes } = this.#options;
    this.#textBytes += bytes;
    if (this.#textBytes <= maxTextBytes) return;
    throw new VconError(
      'too-large',
      `Apart from its base64 media, a vCon may have ${maxTextBytes} bytes of text. Base64 counts as text from its first space or other stray character on.`,
    );
  }

  /** Takes the run that lies ahead if it is media or a payload, which then has the depth given. */
  async #cut(input: Lookahead, ahead: Buffer, payloadDepth: number | undefined, isKeptElsewhere: boolean) {
    const known = this.#options.known?.get(standInAt(ahead.toString('latin1', 0, STAND_IN_LENGTH))?.id ?? '');
    if (known) {
      input.take(STAND_IN_LENGTH);
      return known.cut;
    }
    if (ahead.subarray(0, MIN_CUT_BYTES).includes(QUOTE)) return undefined;
    const { length, value } = runAt(ahead.toString('latin1', 0, MIN_CUT_BYTES + 8));
    if (length < MIN_CUT_BYTES || (payloadDepth === undefined && !isMedia(value))) return undefined;

    const blob = isKeptElsewhere ? undefined : this.#options.createBlob();
    const summary = new RunSummary();
    const { pace } = this.#options;
    let failure: { error: unknown } | undefined;
    async function* pass() {
      try {
        for await (const { written, value } of readRun(input)) {
          await pace?.();
          summary.add(written, value);
          await blob?.write(written);
          yield value;
        }
      } catch (error) {
        failure = { error };
        throw error;
      }
    }
    const values = pass();
    const payload = payloadDepth === undefined ? undefined : await this.#payload(values, payloadDepth);
    while (!(await values.next()).done);
    // A failure of the enclosing stream is not a fault of the payload, through which it was thrown.
    if (failure) throw failure.error;
    const facts = summary.end();
    return { ...facts, blob: await blob?.end(facts.digest), payload };
  }

  async #payload(values: AsyncIterator<string>, depth: number): Promise<Cut<Blob>['payload']> {
    // Without `return`, so that a payload that is given up leaves the rest of its run to be read.
    const leftOpen = { [Symbol.asyncIterator]: () => ({ next: () => values.next() }) };
    try {
      if (depth > MAX_DEPTH) throw signedTooOften();
      return await this.layer(decodePayload(leftOpen), depth);
    } catch (error) {
      if (!(error instanceof VconError)) throw error;
      return { fault: { code: error.code, message: error.message } };
    }
  }
}
