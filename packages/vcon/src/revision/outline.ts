import { ENTRY_LISTS, type EntryList } from '../append.ts';
import { writtenUuid } from '../check.ts';
import { kindsOf } from '../conversation/annotations.ts';
import { lineOf } from '../conversation/fields.ts';
import { isTagsAttachment, readTags } from '../conversation/tags.ts';
import { objectsOf } from '../json.ts';
import { openVcon, type VconInput, vconText } from '../open.ts';
import { digestOf } from './digest.ts';
import { type Identity, identityOf } from './identity.ts';

/** An analysis, or an attachment other than tags. */
export interface EntryOutline {
  list: EntryList;
  index: number;
  digest: string;
  /** Shared by the entries that one could take for versions of each other. */
  kind: string;
}

/** As much of a vCon as it takes to compare it with another. It is small, whatever the vCon's size. */
export interface Outline {
  /** Of the whole JSON value. */
  digest: string;
  /** What the producer wrote for a uuid, valid or not. */
  label: string | null;
  identity: Identity;
  entries: EntryOutline[];
  tags: string[];
}

/** Parsing rounds these, so two of them can differ in a way that only the text shows. */
const LONG_INTEGER = /(?<=[\s:,[-])\d{16,400}(?=[\s,\]}])/g;

export function outlineOf(input: VconInput, maxInflatedBytes?: number): Outline {
  const opened = openVcon(input, maxInflatedBytes);
  const text = opened.form === 'signed' ? vconText(input) : opened.text;
  const whole = opened.form === 'signed' ? JSON.parse(text) : opened.document;
  const vcon = opened.form === 'encrypted' ? {} : opened.document;
  const entries = ENTRY_LISTS.flatMap((list) =>
    objectsOf(vcon[list]).flatMap((entry, index) => {
      if (list === 'attachments' && isTagsAttachment(entry)) return [];
      const kind = digestOf([list, kindsOf(entry), entry.dialog, entry.vendor]);
      return { list, index, digest: digestOf([list, entry]), kind };
    }),
  );
  return {
    digest: digestOf([whole, text.match(LONG_INTEGER)?.sort()]),
    label: lineOf(writtenUuid(opened)),
    identity: identityOf(vcon),
    entries,
    tags: readTags(vcon),
  };
}
