import type { Conversation, Detail, Dialog, Entry, Party, Transcript, Turn } from './conversation/model.ts';
import { lawfulBasisLine, originLine, unreadLine } from './conversation/notes.ts';
import { isStandIn } from './conversation/parties.ts';
import { readConversation } from './conversation/read.ts';
import { furtherDetails, shownDetails } from './conversation/render.ts';
import { objectsOf, textOf } from './json.ts';
import { maskedView } from './masked.ts';
import { dataUriLength } from './media/stand-in.ts';
import type { OpenedVcon } from './open.ts';

/**
 * A turn that does not say who is speaking: `speaker` is an index into the `speakers` of the `parties` part.
 * `stand_in` is a label that names nobody, such as `Speaker 0`.
 */
type NamelessTurn = Omit<Turn, 'speaker'> & { speaker: number | null; stand_in?: string };
type NamelessDialog = Omit<Dialog, 'turns' | 'details'> & { turns: NamelessTurn[] };

/** What a person can ask to see. No part holds anything of another, though words can of course name anyone. */
export interface Parts {
  subject: Pick<Conversation, 'subject'>;
  /** A dialog's details hold callers' numbers and mail headers, and so are revealed with the parties. */
  parties: { parties: Party[]; speakers: string[]; details: Detail[] };
  /** `notes` say which vCon it was made from, and on what lawful basis. */
  analysis: Pick<Conversation, 'summary' | 'tags'> & { notes: string[]; entries: Pick<Entry, 'source' | 'text'>[] };
  /** `notes` say what could not be read. */
  dialog: { dialogs: NamelessDialog[]; others: Pick<Transcript, 'id' | 'source'>[]; notes: string[] };
  links: { links: { list: string; index: number; url: string }[] };
}

/** `transcript` is the id of one to show in place of its rivals. */
export async function partsOf(opened: OpenedVcon, transcript?: string): Promise<Parts> {
  const conversation = await readConversation(opened, transcript);
  const { subject, parties, summary, tags, origins, lawful_bases, dialogs, others, entries, unread } = conversation;
  const speakers = new Map<string, number>();
  const namelessTurn = ({ speaker, ...turn }: Turn): NamelessTurn => {
    if (speaker === null) return { ...turn, speaker };
    if (!speakers.has(speaker)) speakers.set(speaker, speakers.size);
    return { ...turn, speaker: speakers.get(speaker) ?? null, ...(isStandIn(speaker) && { stand_in: speaker }) };
  };
  const transfers = dialogs.some(({ type }) => type === 'transfer') ? await namelessOutcomes(opened) : undefined;
  const nameless = dialogs.map(({ details, ...dialog }) => ({
    ...dialog,
    outcome: dialog.type === 'transfer' ? (transfers?.get(dialog.index) ?? null) : dialog.outcome,
    turns: dialog.turns.map(namelessTurn),
  }));
  const numbered = parties.map((_, index) => `Party ${index + 1}`);
  const details = new Map(dialogs.flatMap(shownDetails).map((detail) => [`${detail.field} ${detail.value}`, detail]));
  return {
    subject: { subject },
    parties: {
      parties: parties.map((party) => ({ ...party, details: furtherDetails(party) })),
      speakers: [...speakers.keys()],
      details: [...details.values()],
    },
    analysis: {
      summary,
      tags,
      notes: [...origins.map(originLine), ...lawful_bases.map((basis) => lawfulBasisLine(basis, numbered))],
      entries: entries.map(({ source, text }) => ({ source, text })),
    },
    dialog: {
      dialogs: nameless,
      others: others.map(({ id, source }) => ({ id, source })),
      notes: unread.map(unreadLine),
    },
    links: { links: linksOf(opened) },
  };
}

/** A transfer is described by its parties' names, so it is read again from a vCon whose parties have none. */
async function namelessOutcomes({ form, document }: OpenedVcon) {
  const parties = objectsOf(document.parties).map(() => ({}));
  const { dialogs } = await readConversation({
    form,
    document: { dialog: document.dialog ?? document.dialogs, parties },
  });
  return new Map(dialogs.map(({ index, outcome }) => [index, outcome]));
}

function linksOf({ form, document }: OpenedVcon): Parts['links']['links'] {
  return (form === 'encrypted' ? [] : ['dialog', 'attachments', 'analysis']).flatMap((list) =>
    objectsOf(document[list]).flatMap(({ url }, index) => (textOf(url) ? [{ list, index, url: textOf(url) }] : [])),
  );
}

/** The audio inside a dialog, if the masked view lists it among the recordings. */
export function recordingOf(opened: OpenedVcon, index: number): { type: string; base64: string } | undefined {
  const type = maskedView(opened).recordings.find(({ dialog }) => dialog === index)?.type;
  if (!type) return undefined;
  const body = textOf(objectsOf(opened.document.dialog)[index]?.body);
  return { type, base64: body.slice(dataUriLength(body)) };
}
