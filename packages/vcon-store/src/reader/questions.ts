import {
  type CheckOptions,
  checkVcon,
  conversationTerms,
  maskedView,
  matchConversation,
  openVcon,
  partsOf,
  type Query,
  readConversation,
  recordingOf,
} from '@strongroom/vcon';
import { foundIn } from '../search/hits.ts';

const conversation = (bytes: Buffer) => readConversation(openVcon(bytes));

/** Everything that needs a vCon parsed. Arguments and answers pass between threads, so they are plain data. */
const QUESTIONS = {
  check(bytes: Buffer, options: CheckOptions) {
    const { uuid, form } = checkVcon(bytes, options);
    return { uuid, form };
  },
  conversation,
  masked: (bytes: Buffer) => maskedView(openVcon(bytes)),
  parts: (bytes: Buffer) => partsOf(openVcon(bytes)),
  recording: (bytes: Buffer, dialog: number): { type: string; bytes: Uint8Array } | undefined =>
    recordingOf(openVcon(bytes), dialog),
  /** Null if it does not match. */
  match(bytes: Buffer, query: Query) {
    const read = conversation(bytes);
    const match = matchConversation(read, query);
    return match ? foundIn(read, match.snippet) : null;
  },
  /** Null if it has more terms than `most`. */
  terms(bytes: Buffer, most: number) {
    const terms = conversationTerms(conversation(bytes));
    return terms.size > most ? null : [...terms];
  },
};

type Questions = typeof QUESTIONS;
export type Kind = keyof Questions;
export type Answer<K extends Kind> = ReturnType<Questions[K]>;
type Given<K extends Kind> = Parameters<Questions[K]> extends [Buffer, ...infer Rest] ? Rest : never;

/** Such as `['masked']` or `['recording', 0]`. */
export type Question<K extends Kind> = [kind: K, ...given: Given<K>];

export function answer<K extends Kind>(bytes: Buffer, [kind, ...given]: Question<K>): Answer<K> {
  return Reflect.apply(QUESTIONS[kind], undefined, [bytes, ...given]);
}
