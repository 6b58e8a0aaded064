import { isObject, type Json, type JsonObject, listOf, objectsOf } from '../json.ts';
import { unwrapJson } from './body.ts';
import { contentOf, type Omissions } from './content.ts';
import { detailLines, detailsOf, members } from './details.ts';
import { formatMoment, indexesOf, labelOf, lineOf, parseMoment } from './fields.ts';
import type { Content, Entry, LawfulBasis } from './model.ts';
import { dialogsOf, isRecording } from './recordings.ts';
import { tidy } from './text.ts';

/** Members that say how an entry is stored. `vendor_schema` holds a model's prompt, which is the same in every vCon. */
const NOT_TEXT = members(`
  type purpose dialog party start body transcript encoding mediatype mimetype url content_hash alg signature schema
  vendor vendor_schema vendor_product product`);
const PROMPT = members('prompt');
const ANSWERS = new Map<unknown, boolean>(
  [true, false].flatMap((answer) => [[answer, answer] as const, [`${answer}`, answer] as const]),
);

/** An analysis or an attachment, with its body decoded. */
export interface Annotation {
  list: 'analysis' | 'attachments' | 'dialog';
  /** Such as `analysis[2]`. */
  id: string;
  source: string;
  entry: JsonObject;
  kinds: string[];
  dialogs: number[];
  party: number | null;
  content: Content;
  /** The content, parsed if it is JSON in a string. */
  value: Json | undefined;
}

/** Attachments had a `type` until vCon 0.4.0, and have a `purpose` since. */
export const kindsOf = ({ type, purpose }: JsonObject) =>
  [type, purpose].flatMap((kind) => (typeof kind === 'string' ? kind.toLowerCase() : []));

/** Every analysis and attachment but the tags, and the transcripts that very old files keep on a dialog. */
export async function readAnnotations(vcon: JsonObject, omissions: Omissions): Promise<Annotation[]> {
  const dialogs = dialogsOf(vcon);
  const partyCount = listOf(vcon.parties).length;
  const onDialogs = dialogs.map((entry, dialog) =>
    entry.transcript && (entry.body || isRecording(entry))
      ? { type: 'transcript', dialog, body: entry.transcript }
      : null,
  );
  const lists = { analysis: vcon.analysis, attachments: vcon.attachments, dialog: onDialogs };
  const annotations: Annotation[] = [];
  for (const list of ['analysis', 'attachments', 'dialog'] as const) {
    const listed = lists[list];
    for (const [index, item] of (Array.isArray(listed) ? listed : [listed]).entries()) {
      if (item === null || item === undefined) continue;
      const entry: JsonObject = isObject(item) ? item : { body: item };
      const kinds = kindsOf(entry).map((kind) => labelOf(kind) ?? '');
      const content = await contentOf(entry);
      // Some producers put their findings in place of the body.
      const value = unwrapJson(content.value) ?? (content.unread ? undefined : otherMembers(entry));
      omissions.keep(() => [...detailsOf(entry, NOT_TEXT), ...(content.headers ?? [])].map(({ value }) => value));
      if (
        list === 'attachments' &&
        kinds.includes('tags') &&
        !content.unread &&
        !content.headers &&
        !content.alternative
      )
        continue;

      const vendor = labelOf(entry.vendor);
      const about = [kinds[0], vendor && `by ${vendor}`].filter(Boolean).join(', ');
      const [party = null, another] = indexesOf(entry.party ?? entry.parties, partyCount);
      annotations.push({
        list,
        id: `${list}[${index}]`,
        source: `${list}[${index}] (${about || 'no type'})`,
        entry,
        kinds,
        dialogs: indexesOf(entry.dialog, dialogs.length),
        party: another === undefined ? party : null,
        content,
        value,
      });
    }
  }
  return annotations;
}

function otherMembers(entry: JsonObject): JsonObject | undefined {
  const others = Object.entries(entry).filter(([name]) => !NOT_TEXT.has(name));
  return others.length > 0 ? Object.fromEntries(others) : undefined;
}

export const isSummary = ({ list, kinds, value }: Annotation) =>
  list === 'analysis' && kinds.includes('summary') && value !== undefined;

export function readSummary(summaries: Annotation[], omissions: Omissions): string | null {
  const parts = summaries.flatMap(({ source, content, value }) => {
    // A sentence needs no field name, but a figure or a flag means nothing without one.
    const texts = detailsOf(value).map((detail) =>
      detail.field && /^(?:true|false|[\d.-]+)$/.test(detail.value) ? `${detail.field}: ${detail.value}` : detail.value,
    );
    omissions.note(source, content, texts);
    return texts;
  });
  return tidy([...new Set(parts)].join('\n')) || null;
}

/** None, if it has no text. */
export function readEntry(annotation: Annotation, omissions: Omissions): Entry[] {
  const { source, kinds, dialogs, party, content, value } = annotation;
  const except = kinds.includes('generation_info') ? PROMPT : undefined;
  const details = typeof value === 'object' ? detailsOf(value, except) : [];
  const text = tidy(typeof value === 'object' ? detailLines(details).join('\n') : String(value ?? ''));
  omissions.note(source, content, [text]);
  return text ? [{ source, dialogs, party, text, details }] : [];
}

/** These members are producers' own, but a basis that has one must not read as granted. */
const isRevoked = ({ status, revoked, revoked_at, withdrawn_at }: JsonObject) =>
  /^(?:revoked|withdrawn)$/i.test(lineOf(status) ?? '') || revoked === true || Boolean(revoked_at ?? withdrawn_at);

export function readLawfulBases({ kinds, party, value }: Annotation): LawfulBasis[] {
  if (!kinds.some((kind) => /^lawful[_ -]basis$/.test(kind))) return [];
  return (Array.isArray(value) ? value : [value]).filter(isObject).map((body) => ({
    party,
    basis: isRevoked(body) ? `${labelOf(body.lawful_basis) ?? 'not named'} (revoked)` : labelOf(body.lawful_basis),
    expiration: formatMoment(parseMoment(body.expiration)) ?? labelOf(body.expiration),
    grants: objectsOf(body.purpose_grants).map((grant) => ({
      purpose: labelOf(grant.purpose) ?? 'an unnamed purpose',
      granted: isRevoked(body) || isRevoked(grant) ? false : (ANSWERS.get(grant.granted) ?? null),
      conditions: detailsOf(grant.conditions).flatMap((condition) => lineOf(...detailLines([condition])) ?? []),
    })),
  }));
}
