import { isObject, type Json, type JsonObject } from '../../json.ts';
import { indexesOf, labelOf, parseMoment, secondsOf } from '../fields.ts';
import { type Turn, turn } from '../model.ts';
import { speakerName } from './recognised.ts';

const MAX_NESTING = 4;

/** What a row's `parties` and `start` refer to. */
export interface Setting {
  partyCount: number;
  /** When the dialog started, in milliseconds. */
  start: number | undefined;
}

/** A list with a row for each turn. Rows that all have a time may be grouped by party, and are put in order. */
export function rowTurns(list: Json[], setting: Setting): Turn[] {
  const rows = (list as unknown[]).flat(MAX_NESTING).flatMap((row) => {
    if (typeof row === 'string') return [{ said: turn(row), time: undefined }];
    const said = isObject(row) && rowTurn(row, setting);
    return said ? [{ said, time: parseMoment(row.start) }] : [];
  });
  const first = rows.reduce((earliest, { time = Number.NaN }) => Math.min(earliest, time), setting.start ?? Infinity);
  const turns = rows.map(({ said, time }) =>
    time === undefined || Number.isNaN(first) ? said : { ...said, offset: (time - first) / 1000 },
  );
  const isTimed = turns.every(({ offset }) => offset !== null);
  return isTimed ? turns.sort((a, b) => Number(a.offset) - Number(b.offset)) : turns;
}

function rowTurn(row: JsonObject, { partyCount }: Setting): Turn | undefined {
  const text = row.message ?? row.text ?? row.content ?? row.transcript;
  if (typeof text === 'string') {
    const [party = null] = indexesOf(row.parties ?? row.party, partyCount);
    const speaker = speakerName(row.speaker ?? row.sender ?? row.role ?? row.name);
    return turn(text, { speaker, party, offset: secondsOf(row.start) });
  }
  const [[role, words] = [], another] = Object.entries(row);
  return typeof words === 'string' && !another ? turn(words, { speaker: labelOf(role) }) : undefined;
}
