import { isObject, type Json, type JsonObject, objectsOf, textOf } from '../../json.ts';
import { labelOf, secondsOf } from '../fields.ts';
import { type Turn, turn } from '../model.ts';

/** A recogniser's speaker number is not a party's index, so it is shown as a number. */
export const speakerName = (id: Json | undefined) => (typeof id === 'number' ? `Speaker ${id}` : labelOf(id));

const lengthOf = (turns: Turn[]) => turns.reduce((sum, { text }) => sum + text.length, 0);

/** The output of a speech recogniser: Deepgram, Whisper or WTF. Each holds the same words up to three times. */
export function recognisedTurns(result: JsonObject): Turn[] {
  if (isObject(result.results)) return deepgramTurns(result.results);

  const { transcript, paragraphs, speakers } = result;
  const whole = textOf(isObject(transcript) ? transcript.text : (transcript ?? result.text));
  const timed = (pieces: Json | undefined, textOfPiece: (piece: JsonObject) => string) =>
    objectsOf(pieces).map((piece) => {
      const described = isObject(speakers) ? speakers[labelOf(piece.speaker) ?? ''] : undefined;
      const speaker = (isObject(described) && labelOf(described.label)) || speakerName(piece.speaker);
      return turn(textOfPiece(piece).trim(), { speaker, offset: secondsOf(piece.start) });
    });
  const readings = [
    () => timed(result.segments ?? result.utterances, (piece) => textOf(piece.text ?? piece.transcript)),
    () => timed(sentencesOf(paragraphs), (sentence) => textOf(sentence.text)),
    () => timed(result.words, (word) => textOf(word.punctuated_word ?? word.word ?? word.text)),
  ];
  for (const read of readings) {
    const turns = read().filter(({ text }) => text);
    // The pieces lack the spaces between them. Any further shortfall is words that only the whole text has.
    if (turns.length > 0 && lengthOf(turns) + 2 * turns.length >= whole.trim().length) return turns;
  }
  return whole ? [turn(whole)] : [];
}

const sentencesOf = (paragraphs: Json | undefined) =>
  objectsOf(isObject(paragraphs) ? paragraphs.paragraphs : []).flatMap(({ sentences, speaker }) =>
    objectsOf(sentences).map((sentence) => ({ ...sentence, speaker })),
  );

function deepgramTurns({ channels }: JsonObject): Turn[] {
  const heard = objectsOf(channels).map(({ alternatives }) => {
    const [best] = objectsOf(alternatives);
    return recognisedTurns({ ...best, results: null });
  });
  if (heard.length === 1) return heard.flat();
  return heard
    .flatMap((turns, channel) => turns.map((said) => ({ ...said, speaker: `Channel ${channel}` })))
    .sort((a, b) => (a.offset ?? 0) - (b.offset ?? 0));
}

/** Joins what one speaker says without interruption, so that a phrase is whole however the recogniser cut it. */
export function joinRuns(pieces: Turn[]): Turn[] {
  const turns: Turn[] = [];
  // Where the recogniser told nobody apart, any sentence may be another speaker's, and gets a line of its own.
  const isOneVoice = pieces.every(({ speaker, party }) => speaker === pieces[0]?.speaker && party === pieces[0].party);
  let previous = '';
  for (const piece of pieces) {
    const last = turns.at(-1);
    if (!last || piece.offset === null || last.speaker !== piece.speaker || last.party !== piece.party) {
      turns.push({ ...piece });
    } else {
      const isBreak = isOneVoice && /[.?!。]/.test(previous.slice(-1));
      last.text += (isBreak ? '\n' : /^[,.?!;:]/.test(piece.text) ? '' : ' ') + piece.text;
    }
    previous = piece.text;
  }
  return turns;
}
