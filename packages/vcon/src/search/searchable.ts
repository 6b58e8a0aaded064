import type { Conversation } from '../conversation/model.ts';
import { textsOf } from '../conversation/texts.ts';
import { type Contacts, contactsBesideParties, contactsOfParty } from './contacts.ts';
import { foldTag, tagKey } from './tags.ts';
import { Passage } from './words.ts';

// The matcher and the index both see a conversation through these functions, so they cannot disagree about it.

/** All that a query's words are looked for in, the best source of a snippet first. */
export const passagesOf = (conversation: Conversation) => textsOf(conversation).map((text) => new Passage(text));

export interface SearchableParty extends Contacts {
  /** Where the words of a name or an address are looked for. */
  identifiers: Passage[];
}

/** Each party, and then as one more whoever is named only in signalling or in the headers of a mail. */
export function searchableParties(conversation: Conversation): SearchableParty[] {
  const searchable = (contacts: Contacts, names: (string | null)[] = []) => {
    const texts = [...new Set([...names, ...contacts.addresses])].filter((text) => text !== null);
    return { ...contacts, identifiers: texts.map((text) => new Passage(text)) };
  };
  return [
    ...conversation.parties.map((party) =>
      searchable(contactsOfParty(party), [party.name, party.tel, ...party.addresses]),
    ),
    searchable(contactsBesideParties(conversation)),
  ];
}

/** A tag is found whole, or by its key. */
export const tagNamesOf = ({ tags }: Conversation) => tags.flatMap((tag) => [foldTag(tag), tagKey(tag)]);

/** Why a conversation may hold words that no search sees. Of several reasons, the first of these. */
export type Gap = 'encrypted' | 'partly_read' | 'untranscribed';

export function gapIn({ form, unread }: Conversation): Gap | undefined {
  if (form === 'encrypted') return 'encrypted';
  if (unread.length === 0) return undefined;
  return unread.every(({ reason }) => reason === 'untranscribed') ? 'untranscribed' : 'partly_read';
}
