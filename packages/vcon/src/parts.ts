import type { Conversation, Dialog, Party, Turn } from './conversation/model.ts';
import { readConversation } from './conversation/read.ts';
import { objectsOf, textOf } from './json.ts';
import { maskedView } from './masked.ts';
import type { OpenedVcon } from './open.ts';

/** A dialog that does not say who is speaking: `speaker` is an index into the `speakers` of the `parties` part. */
type NamelessDialog = Omit<Dialog, 'turns' | 'details'> & {
  turns: (Omit<Turn, 'speaker'> & { speaker: number | null })[];
};

/** What a person can ask to see. No part holds anything of another, though words can of course name anyone. */
export interface Parts {
  subject: Pick<Conversation, 'subject'>;
  parties: { parties: Party[]; speakers: string[] };
  analysis: Pick<Conversation, 'summary' | 'tags'>;
  dialog: { dialogs: NamelessDialog[] };
  links: { links: { list: string; index: number; url: string }[] };
}

export async function partsOf(opened: OpenedVcon): Promise<Parts> {
  const { subject, parties, summary, tags, dialogs } = await readConversation(opened);
  const speakers = new Map<string, number>();
  const numberOf = (speaker: string) => {
    if (!speakers.has(speaker)) speakers.set(speaker, speakers.size);
    return speakers.get(speaker) ?? null;
  };
  const transfers = dialogs.some(({ type }) => type === 'transfer') ? await namelessOutcomes(opened) : undefined;
  const nameless = dialogs.map(({ details, ...dialog }) => ({
    ...dialog,
    outcome: dialog.type === 'transfer' ? (transfers?.get(dialog.index) ?? null) : dialog.outcome,
    turns: dialog.turns.map((turn) => ({ ...turn, speaker: turn.speaker === null ? null : numberOf(turn.speaker) })),
  }));
  return {
    subject: { subject },
    parties: { parties, speakers: [...speakers.keys()] },
    analysis: { summary, tags },
    dialog: { dialogs: nameless },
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
export function recordingOf(opened: OpenedVcon, index: number): { type: string; bytes: Buffer } | undefined {
  const type = maskedView(opened).recordings.find(({ dialog }) => dialog === index)?.type;
  if (!type) return undefined;
  return { type, bytes: Buffer.from(textOf(objectsOf(opened.document.dialog)[index]?.body), 'base64') };
}
