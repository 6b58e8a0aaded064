import type { Dialog, Transcript, Turn } from './model.ts';
import { Wording } from './overlap.ts';
import { hasMask, wordsIn } from './text.ts';

/** The id by which a caller asks for a chat's own messages in place of a transcript of them. */
export const MESSAGES = 'messages';

/** A line that a transcript written as a script could turn into somebody else's turn. */
const LABELLED_LINE = /[\n.?!] ?\p{L}[^\n:：.?!]{0,60}[:：](?!\/|\d)/u;

const keyOf = (party: number | null, text: string) => `${party} ${wordsIn(text).join(' ')}`;

/** The dialogs that hold their own words, which a transcript may repeat. */
export class Chat {
  readonly #dialogs: Dialog[];
  readonly #messages: Dialog[];
  readonly #turns: Turn[];
  readonly #wording: Wording;
  #yields: boolean | undefined;

  constructor(dialogs: Dialog[]) {
    this.#dialogs = dialogs;
    this.#messages = dialogs.filter(({ turns }) => turns[0]);
    this.#turns = this.#messages.flatMap(({ turns }) => turns);
    this.#wording = new Wording(this.#turns);
  }

  /** Whether a transcript is only a copy of the messages. Such a one often names just the first of them. */
  isCopiedBy({ dialogs }: Transcript, wording: Wording): boolean {
    return this.#turns.length > 0 && dialogs.every(this.#isMessage) && wording.isMostlyIn(this.#wording);
  }

  /**
   * Whether a redacted transcript may be shown in place of the messages. Not if they are masked already. Nor if a
   * sender typed a `Name:` line, because who said what matters more than redaction.
   */
  yieldsToRedacted(): boolean {
    this.#yields ??= !this.#turns.some(({ text }) => hasMask(text) || LABELLED_LINE.test(text));
    return this.#yields;
  }

  /** The messages whose words a transcript has, masked or not. */
  coveredBy(transcript: Transcript, wording: Wording): Dialog[] {
    const isCopy = this.isCopiedBy(transcript, wording);
    // A message that is masked whole shares no word with the transcript, and is known only by its position.
    if (isCopy && transcript.turns.length === this.#turns.length) return this.#messages;
    const isCovered = ({ turns }: Dialog) => {
      const unmaskable = new Wording(turns.map((turn) => ({ ...turn, text: turn.text.replace(/\d/g, '') })));
      return unmaskable.words.length === 0 || unmaskable.isMostlyIn(wording);
    };
    if (!isCopy) return this.#named(transcript).filter(isCovered);
    return this.#messages.slice(this.#messages.findIndex(isCovered), this.#messages.findLastIndex(isCovered) + 1);
  }

  /** A transcript's turns, less those that repeat a message word for word. */
  withoutRepeats(transcript: Transcript): Turn[] {
    const named = this.#named(transcript);
    if (named.length === 0) return transcript.turns;
    const messages = named.length === transcript.dialogs.length ? this.#turns : named.flatMap(({ turns }) => turns);
    // Each message is counted under its sender, and under null for the turns whose party is unknown.
    const counts = new Map<string, number>();
    for (const { text, party } of messages) {
      for (const key of new Set([keyOf(party, text), keyOf(null, text)])) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    return transcript.turns.filter(({ text, party }) => {
      const key = keyOf(party, text);
      const count = counts.get(key) ?? 0;
      counts.set(key, count - 1);
      return count <= 0;
    });
  }

  readonly #isMessage = (index: number) => Boolean(this.#dialogs[index]?.turns[0]);

  #named({ dialogs }: Transcript): Dialog[] {
    return dialogs.filter(this.#isMessage).flatMap((index) => this.#dialogs[index] ?? []);
  }
}

/** Replaced messages, listed among the transcripts that are not shown. */
export const asTranscript = (messages: Dialog[]): Transcript => ({
  id: MESSAGES,
  source: `${MESSAGES} (as they were sent)`,
  dialogs: messages.flatMap(({ index }) => index ?? []),
  turns: messages.flatMap(({ turns }) => turns),
});
