import { gzipSync } from 'node:zlib';
import { indexesOf } from './conversation/fields.ts';
import { VconError } from './errors.ts';
import { inflate, isGzip } from './gzip.ts';
import { type JsonObject, listOf, parseObject } from './json.ts';
import { hasStandIn } from './media/stand-in.ts';
import { outerBytesOf, type VconInput } from './open.ts';
import { changeTags, type TagChanges } from './retag.ts';
import { appendItem } from './splice.ts';

export const ENTRY_LISTS = ['attachments', 'analysis'] as const;
export type EntryList = (typeof ENTRY_LISTS)[number];

/** What to change in an unsigned vCon. */
export interface Changes {
  /** The JSON text of each entry to add. */
  entries: Record<EntryList, string[]>;
  tags: TagChanges;
}

/** The most bytes that a vCon may have: as it is stored, and inflated. */
export interface SizeLimits {
  body: number;
  inflated: number;
}

/**
 * The bytes of an unsigned vCon after some changes. Whatever is not changed keeps its spelling. They are gzipped if they
 * were, unless they hold stand-ins for media. Throws a {@link VconError} if the result could not be stored.
 */
export function applyChanges(input: VconInput, changes: Changes, limits: SizeLimits, maxInflatedBytes?: number) {
  const bytes = outerBytesOf(input);
  const before = (isGzip(bytes) ? inflate(bytes, maxInflatedBytes) : bytes).toString();
  let text = before;
  for (const list of ENTRY_LISTS) {
    if (changes.entries[list].length > 0) text = appendEntry(text, list, changes.entries[list].join());
  }
  const document = parseObject(text.trimStart());
  const { text: retagged, attachment } = changeTags(text, document, changes.tags);
  const removesText = retagged !== text;
  text = attachment ? appendEntry(retagged, 'attachments', attachment) : retagged;
  if (text === before) return { bytes, document, isChanged: false, removesText, inflatedSize: null };

  const inflatedSize = isGzip(bytes) && !hasStandIn(text) ? Buffer.byteLength(text) : null;
  const changed = inflatedSize === null ? Buffer.from(text) : gzipSync(text);
  if (changed.length > limits.body) throw growsPast(limits.body);
  if ((inflatedSize ?? 0) > limits.inflated) throw growsPast(limits.inflated);
  return { bytes: changed, document, isChanged: true, removesText, inflatedSize };
}

export const growsPast = (limit: number) => new VconError('too-large', `The vCon would grow past ${limit} bytes.`);

function appendEntry(text: string, list: EntryList, entry: string): string {
  const longer = appendItem(text, list, entry);
  if (longer) return longer;
  throw new VconError('conflict', `This vCon's \`${list}\` is not a list, so nothing can be added to it.`);
}

/** Refuses an entry that points at a dialog, a party or an attachment which the vCon does not have. */
export function checkReferences(vcon: JsonObject, { entries }: Changes): void {
  const targets = { dialog: vcon.dialog ?? vcon.dialogs, party: vcon.parties, attachment: vcon.attachments };
  for (const list of ENTRY_LISTS) {
    for (const entry of entries[list].map(parseObject)) {
      for (const [member, target] of Object.entries(targets)) {
        const { length } = listOf(target);
        if ([entry[member] ?? []].flat().every((index) => indexesOf(index, length).length > 0)) continue;
        const advice = length > 0 ? `Give an index from 0 to ${length - 1}.` : 'It has none: leave the member out.';
        throw new VconError('invalid-body', `The new entry names no ${member} of this vCon. ${advice}`);
      }
    }
  }
}
