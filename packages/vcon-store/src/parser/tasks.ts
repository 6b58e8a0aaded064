import {
  conversationTerms,
  decodeBase64,
  gapFor,
  maskedView,
  matchConversation,
  type OpenedVcon,
  openVcon,
  type Parts,
  partsOf,
  type Query,
  readConversation,
  recordingOf,
  renderConversation,
  type SignatureCheck,
  STAND_IN_LENGTH,
  standInAt,
  VconError,
  type VconInput,
  verifySignatures,
  withoutMedia,
} from '@strongroom/vcon';
import { foundIn } from '../search/hits.ts';
import { WRITE_TASKS } from './write-tasks.ts';

/** A vCon to read, giving up with `too-large` if it inflates past `maxInflatedBytes`. */
export interface Source {
  input: VconInput;
  maxInflatedBytes?: number;
  /** PEM certificates that a signature's chain may reach. */
  roots: readonly string[];
  /** The results for its signatures, if they have been checked already. */
  checks?: SignatureCheck[];
}

const open = ({ input, maxInflatedBytes }: Source) => openVcon(input, maxInflatedBytes);
const signaturesOf = (opened: OpenedVcon, { checks, roots }: Source) => checks ?? verifySignatures(opened, roots);
const conversationOf = (source: Source) => readConversation(openToRead(source));

/** A conversation takes about 2 kB of memory for each dialog, so many more would not fit a worker's heap. */
const MAX_DIALOGS = 200_000;

function openToRead(source: Source): OpenedVcon {
  const opened = open(source);
  const dialogs = opened.document.dialog ?? opened.document.dialogs;
  if (!Array.isArray(dialogs) || dialogs.length <= MAX_DIALOGS) return opened;
  throw new VconError('too-large', `A vCon of more than ${MAX_DIALOGS} dialogs can only be read as JSON.`);
}

/** The conversation, its signatures and its text; or, if it has no transcript by the id `picked`, the ids that it has. */
async function transcriptOf(source: Source, picked: string | undefined) {
  const opened = openToRead(source);
  const conversation = await readConversation(opened, picked);
  if (picked !== undefined && !conversation.transcripts.includes(picked)) return conversation.transcripts;
  const signatures = await signaturesOf(opened, source);
  return { conversation, signatures, text: renderConversation(conversation, signatures) };
}

async function judge(source: Source, query: Query) {
  const conversation = await conversationOf(source);
  const match = matchConversation(conversation, query);
  return match ? { match: foundIn(conversation, match) } : { gap: gapFor(conversation, query) };
}

/**
 * What the parser pool can do with a vCon. Arguments and results pass between threads, so they are plain data. A long
 * result is one string, since receiving many objects costs about as much as parsing them.
 */
const TASKS = {
  ...WRITE_TASKS,
  async maskedJson(source: Source) {
    const opened = open(source);
    return JSON.stringify(maskedView(opened, await signaturesOf(opened, source)));
  },
  async partJson(source: Source, part: keyof Parts | 'all', transcript?: string) {
    const parts = await partsOf(openToRead(source), transcript);
    return JSON.stringify(part === 'all' ? parts : { [part]: parts[part] });
  },
  signatures(source: Source) {
    const { form, signatures } = open(source);
    return { form, signatures };
  },
  /**
   * Audio that was cut out is named by the id of its stand-in. `rest` is the text from there to the next padding, which
   * cannot be decoded without the cut, and `bytes` are all that follows.
   */
  recording(source: Source, dialog: number) {
    const found = recordingOf(open(source), dialog);
    if (!found) return undefined;
    const standIn = standInAt(found.base64)?.id;
    const text = found.base64.slice(standIn ? STAND_IN_LENGTH : 0);
    const [rest = ''] = standIn ? text.split('=', 1) : [];
    const bytes: Uint8Array = decodeBase64(text.slice(rest.length));
    return { type: found.type, standIn, rest, bytes };
  },
  textWithoutMedia: (source: Source) => withoutMedia(open(source).text),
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
  search: judge,
  /** Null if its terms are not known, or are more than `most`. */
  async terms(source: Source, most: number) {
    const conversation = await conversationOf(source);
    const terms = conversationTerms(conversation);
    return conversation.form === 'encrypted' || terms.size > most ? null : [...terms];
  },
};

type Tasks = typeof TASKS;
export type TaskName = keyof Tasks;
export type Result<Name extends TaskName> = { [Each in TaskName]: Awaited<ReturnType<Tasks[Each]>> }[Name];
type Arguments<Name extends TaskName> = Parameters<Tasks[Name]> extends [Source, ...infer Rest] ? Rest : never;

/** Such as `['transcript']` or `['recording', 0]`. */
export type Task<Name extends TaskName> = [name: Name, ...given: Arguments<Name>];

/** These are run on many vCons in a row. */
export const SEARCH_TASKS: ReadonlySet<TaskName> = new Set(['search', 'terms']);
/** These read the conversation, which takes many times the memory of the JSON. */
export const CONVERSATION_TASKS: ReadonlySet<TaskName> = new Set([
  ...SEARCH_TASKS,
  'partJson',
  'transcript',
  'transcriptJson',
]);
/** These report on signatures. */
export const SIGNATURE_TASKS: ReadonlySet<TaskName> = new Set(['maskedJson', 'transcript', 'transcriptJson']);

export async function runTask<Name extends TaskName>(
  source: Source,
  [name, ...given]: Task<Name>,
): Promise<Result<Name>> {
  return Reflect.apply(TASKS[name], undefined, [source, ...given]);
}
