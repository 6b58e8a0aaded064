import {
  conversationTerms,
  gapFor,
  maskedView,
  matchConversation,
  openVcon,
  type Parts,
  partsOf,
  type Query,
  readConversation,
  recordingOf,
  renderConversation,
  verifySignatures,
} from '@strongroom/vcon';
import { foundIn } from '../search/hits.ts';
import { WRITE_QUESTIONS } from './write-questions.ts';

/** A vCon to read, giving up with `too-large` if it inflates past `maxInflatedBytes`. */
export interface Source {
  bytes: Buffer;
  maxInflatedBytes: number;
  /** PEM certificates that a signature's chain may reach. */
  roots: readonly string[];
}

const open = ({ bytes, maxInflatedBytes }: Source) => openVcon(bytes, maxInflatedBytes);
const conversationOf = (source: Source) => readConversation(open(source));

/** The conversation, its signatures and its text; or, if it has no transcript by the id `picked`, the ids that it has. */
async function transcriptOf(source: Source, picked: string | undefined) {
  const opened = open(source);
  const conversation = await readConversation(opened, picked);
  if (picked !== undefined && !conversation.transcripts.includes(picked)) return conversation.transcripts;
  const signatures = await verifySignatures(opened, source.roots);
  return { conversation, signatures, text: renderConversation(conversation, signatures) };
}

async function judge(source: Source, query: Query) {
  const conversation = await conversationOf(source);
  const match = matchConversation(conversation, query);
  return match ? { match: foundIn(conversation, match) } : { gap: gapFor(conversation, query) };
}

/**
 * What can be asked of a vCon. Arguments and answers pass between threads, so they are plain data. A long answer is
 * one string, since receiving many objects costs about as much as parsing them.
 */
const QUESTIONS = {
  ...WRITE_QUESTIONS,
  async maskedJson(source: Source) {
    const opened = open(source);
    return JSON.stringify(maskedView(opened, await verifySignatures(opened, source.roots)));
  },
  async partJson(source: Source, part: keyof Parts | 'all', transcript?: string) {
    const parts = await partsOf(open(source), transcript);
    return JSON.stringify(part === 'all' ? parts : { [part]: parts[part] });
  },
  recording(source: Source, dialog: number): { type: string; bytes: Uint8Array } | undefined {
    const found = recordingOf(open(source), dialog);
    return found && { type: found.type, bytes: Buffer.from(found.base64, 'base64') };
  },
  async transcript(source: Source, picked?: string) {
    const read = await transcriptOf(source, picked);
    return Array.isArray(read) ? read : read.text;
  },
  /** Transcripts that were passed over are only named. */
  async transcriptJson(source: Source, beside: Record<string, string>, picked?: string) {
    const read = await transcriptOf(source, picked);
    if (Array.isArray(read)) return read;
    const { others, entries } = read.conversation;
    const conversation = {
      ...read.conversation,
      others: others.map(({ turns, ...named }) => named),
      entries: entries.map(({ details, ...entry }) => entry),
    };
    return JSON.stringify({ ...read, conversation, ...beside });
  },
  /** Null if it does not match, and undefined if it is encrypted. */
  async match(source: Source, query: Query) {
    const { match, gap } = await judge(source, query);
    return match ?? (gap === 'encrypted' ? undefined : null);
  },
  search: judge,
  /** Null if its terms are not known, or are more than `most`. */
  async terms(source: Source, most: number) {
    const conversation = await conversationOf(source);
    const terms = conversationTerms(conversation);
    return conversation.form === 'encrypted' || terms.size > most ? null : [...terms];
  },
};

type Questions = typeof QUESTIONS;
export type Kind = keyof Questions;
export type Answer<K extends Kind> = { [Each in Kind]: Awaited<ReturnType<Questions[Each]>> }[K];
type Given<K extends Kind> = Parameters<Questions[K]> extends [Source, ...infer Rest] ? Rest : never;

/** Such as `['transcript']` or `['recording', 0]`. */
export type Question<K extends Kind> = [kind: K, ...given: Given<K>];

export async function answer<K extends Kind>(
  bytes: Buffer,
  [kind, ...given]: Question<K>,
  roots: readonly string[],
  maxInflatedBytes = Number.POSITIVE_INFINITY,
): Promise<Answer<K>> {
  return Reflect.apply(QUESTIONS[kind], undefined, [{ bytes, maxInflatedBytes, roots }, ...given]);
}
