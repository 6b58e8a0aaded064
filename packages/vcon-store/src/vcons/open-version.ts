import { type ByteSource, concatenated, decodedMedia, loadedSource } from '@strongroom/vcon';
import type { TenantContext } from '../context.ts';
import { asBuffer } from '../crypto/seal.ts';
import type { Result, Task, TaskName } from '../parser/tasks.ts';
import { type Content, liveStorage, storedInBlobs } from './body.ts';
import type { VconState } from './vcon.ts';
import type { VersionRow } from './version.ts';

/** A version whose reading is on record. Its content is decrypted as it is asked for. */
export interface OpenVersion {
  uuid: string;
  version: string;
  state: VconState;
  gzip: boolean;
  /** The bytes as they were received. */
  body: ByteSource;
  /** All of `body` at once. */
  bytes(): Promise<Buffer>;
  /** The JSON text, inflated if it arrived gzipped. */
  text: ByteSource;
  /** The bytes of text apart from the media, and so about the most that `parse` gives. */
  parsedSize: number;
  /** Parses it, on a worker if it is large. */
  parse<Name extends TaskName>(...task: Task<Name>): Promise<Result<Name>>;
  /** The JSON text with a short note in place of each recording or file. Of a signed vCon, that of its payload. */
  textWithoutMedia(): Promise<Buffer>;
  /** The conversation as readable text; or, if it has no transcript by the id `picked`, the ids that it has. */
  transcript(picked?: string): Promise<Buffer | string[]>;
  /** A dialog's audio, decoded. Undefined unless the masked view lists it among the recordings. */
  recording(dialog: number): Promise<(ByteSource & { type: string }) | undefined>;
}

/** What becomes of a read that fails after it was recorded. */
export interface Recovery {
  /** Gives the version's content at its new location, if it was moved. Otherwise it records the failure and throws. */
  reopen(error: unknown): Promise<Content>;
  fail(error: unknown): Promise<never>;
}

export function openVersion(
  context: TenantContext,
  row: VersionRow,
  state: VconState,
  opened: Content,
  { reopen, fail }: Recovery,
): OpenVersion {
  const { parser } = context;
  let content = opened;

  const recovering = <Value>(read: () => Promise<Value>) =>
    read().catch(async (error) => {
      content = await reopen(error);
      return read().catch(fail);
    });

  const recoveringSource = (source: () => ByteSource): ByteSource => ({
    size: source().size,
    read: (start, end) => recovering(() => source().read(start, end)),
    async *stream(start = 0, end?: number) {
      for (let at = start, isReopened = false; ; isReopened = true) {
        try {
          for await (const piece of source().stream(at, end)) {
            at += piece.length;
            yield piece;
          }
          return;
        } catch (error) {
          content = await (isReopened ? fail(error) : reopen(error));
        }
      }
    },
  });

  const parse: OpenVersion['parse'] = (...task) => recovering(() => parser.run(context, content, ...task));
  const pages = () => {
    const { manifest, text } = content;
    if (!manifest?.gzip) return text;
    // It outlives this request, so it is opened without the request's signal.
    return parser.cache.inflating(row.id, () => storedInBlobs(liveStorage(context), context.tenant, manifest).text);
  };
  const body = recoveringSource(() => content.body);
  return {
    uuid: row.uuid,
    version: row.id,
    state,
    gzip: row.inflated_size !== null,
    body,
    bytes: body.read,
    text: { ...recoveringSource(() => content.text), read: (start, end) => recovering(() => pages().read(start, end)) },
    parsedSize: content.parsedSize,
    parse,
    textWithoutMedia: () => parser.cache.text<never>(`${row.id} text`, () => parse('textWithoutMedia')),
    transcript: (picked) =>
      parser.cache.text<string[]>(`${row.id} transcript ${picked}`, () => parse('transcript', picked)),
    async recording(dialog) {
      const found = await parse('recording', dialog);
      if (!found) return undefined;
      const { type, standIn, bytes, rest } = found;
      const media = content.media.get(standIn ?? '');
      const uncut = loadedSource(bytes.length, () => asBuffer(bytes));
      const audio = media ? concatenated([decodedMedia(media, rest), uncut]) : uncut;
      return { ...recoveringSource(() => audio), type };
    },
  };
}
