import {
  type Conversation,
  conversationTerms,
  matchConversation,
  openVcon,
  type Query,
  readConversation,
} from '@strongroom/vcon';
import { type Found, foundIn } from './hits.ts';

/** What can be asked of a stored vCon. Each answer is small, so that it passes between threads at no cost. */
interface Questions {
  /** Null if it does not match. */
  match: { given: Query; answer: Found | null };
  /** Null if it has more terms than the number given. */
  terms: { given: number; answer: string[] | null };
}

export type Kind = keyof Questions;
export type Answer<K extends Kind> = Questions[K]['answer'];

export interface Question<K extends Kind> {
  kind: K;
  given: Questions[K]['given'];
}

const answerers: { [K in Kind]: (conversation: Conversation, given: Questions[K]['given']) => Answer<K> } = {
  match(conversation, query) {
    const match = matchConversation(conversation, query);
    return match ? foundIn(conversation, match.snippet) : null;
  },
  terms(conversation, most) {
    const terms = conversationTerms(conversation);
    return terms.size > most ? null : [...terms];
  },
};

export function answer<K extends Kind>({ kind, given }: Question<K>, bytes: Buffer): Answer<K> {
  return answerers[kind](readConversation(openVcon(bytes)), given);
}
