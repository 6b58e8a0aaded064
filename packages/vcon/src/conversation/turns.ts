import { isObject, type Json, type JsonObject } from '../json.ts';
import { bodyOf, mediaTypeOf, tidy, unwrapJson } from './body.ts';
import { type Turn, turn } from './model.ts';
import { messageText } from './shapes/mail.ts';
import { joinRuns, recognisedTurns } from './shapes/recognised.ts';
import { rowTurns, type Setting } from './shapes/rows.ts';
import { scriptTurns } from './shapes/script.ts';
import { subtitleText } from './shapes/subtitles.ts';

/** The turns of a transcript, whichever of the known shapes it has. None, if it has another. */
export function transcriptTurns(entry: JsonObject, setting: Setting): Turn[] {
  return structuredTurns(unwrapJson(bodyOf(entry)), setting).flatMap((said) => {
    if (said.speaker !== null || said.party !== null || said.offset !== null) return [said];
    return scriptTurns(said.text);
  });
}

/** The turns of a text dialog: one message with no speaker, unless the body holds a whole exchange. */
export function typedTurns(dialog: JsonObject, setting: Setting, isSpeaker: (label: string) => boolean): Turn[] {
  const body = bodyOf(dialog) ?? '';
  const value = unwrapJson(body);
  const turns = typeof value === 'string' ? [] : structuredTurns(value, setting);
  if (turns.length > 0) return turns;

  const text = tidy(typeof body === 'string' ? messageText(body, mediaTypeOf(dialog)) : JSON.stringify(body));
  if (!text) return [];
  // One message may list "Order: 4417" and "Status: open". In an exchange, somebody is known or speaks twice.
  const script = scriptTurns(text);
  if (script.length === 1) return [turn(text)];
  const speakers = script.flatMap(({ speaker }) => speaker ?? []);
  return speakers.some(isSpeaker) || new Set(speakers).size < speakers.length ? script : [turn(text)];
}

function structuredTurns(value: Json | undefined, setting: Setting): Turn[] {
  const wordsIn = ({ text, offset }: Turn) => tidy((offset === null && subtitleText(text)) || text);
  const pieces = piecesOf(value, setting).map((piece) => ({ ...piece, text: wordsIn(piece) }));
  return joinRuns(pieces.filter(({ text }) => text));
}

function piecesOf(value: Json | undefined, setting: Setting): Turn[] {
  if (typeof value === 'string') return [turn(value)];
  if (Array.isArray(value)) return rowTurns(value, setting);
  if (!isObject(value)) return [];
  const rows = [value.transcript, value.messages, value.conversation].find(Array.isArray);
  return rows ? rowTurns(rows, setting) : recognisedTurns(value);
}
