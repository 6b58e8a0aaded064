import { type JsonObject, listOf } from '../json.ts';
import { indexesOf } from './fields.ts';
import type { Piece, Turn } from './model.ts';
import { addTo } from './multimap.ts';
import { type Cast, isStandIn } from './parties.ts';
import { readLabels } from './shapes/script.ts';
import { joinSentences, mergeByTime } from './turns.ts';

/** What the vCon says, outside a transcript's body, about who speaks in it. */
export interface Hints {
  /** Whose transcript it is, if it has just one voice. */
  party: number | null;
  speaker: string | null;
  /** The channel that it is of, if it has just one, and the channels of all such transcripts of its dialog. */
  channel: number | null;
  channels: ReadonlySet<number>;
  dialog: JsonObject | undefined;
  /** The parties of that dialog. */
  among: number[];
}

/** A transcript's pieces as turns, each with its speaker, in the order of their times. */
export function voicedTurns(pieces: Piece[], hints: Hints, cast: Cast): Turn[] {
  const byChannel = new Map<number | null, Piece[]>();
  const labelled = withLabels(pieces, hints, cast);
  for (const one of labelled) addTo(byChannel, one.channel, one);
  const isWhole = byChannel.size > 1;
  const heard = isWhole ? byChannel : hints.channels;
  // A recording with several channels lists its parties channel by channel. Without a 0, they may count from 1.
  const slots = heard.has(0) ? listOf(hints.dialog?.parties) : [];
  const partyOn = (channel: number | null) => {
    const [party = null, another] = indexesOf(slots[channel ?? -1], cast.parties.length);
    return slots.length >= Math.max(2, heard.size) && another === undefined ? party : null;
  };

  for (const [own, said] of byChannel) {
    const channel = isWhole ? own : hints.channel;
    const speakers = new Set(said.map(({ speaker }) => speaker));
    const [speaker = null] = speakers;
    if (speakers.size === 1 && (speaker === null || isStandIn(speaker))) {
      const label = (isWhole ? null : hints.speaker) ?? (channel === null ? speaker : `Channel ${channel}`);
      const owner = (isWhole ? null : hints.party) ?? (hints.speaker && !isWhole ? null : partyOn(channel));
      for (const one of said) Object.assign(one, { speaker: label, party: one.party ?? owner });
    } else if (isWhole && channel !== null) {
      // Each channel numbers its speakers afresh.
      for (const one of said) if (one.speaker && isStandIn(one.speaker)) one.speaker += ` of channel[${channel}]`;
    }
  }
  // Without times, the recogniser's own order is all that there is.
  const lists = labelled.some(({ offset }) => offset !== null) ? [...byChannel.values()] : [labelled];
  return mergeByTime(lists.map((said) => joinSentences(said.map((one) => cast.attribute(one, hints.among)))));
}

function withLabels(pieces: Piece[], { party }: Hints, cast: Cast): Piece[] {
  if (pieces.some((one) => one.speaker !== null || one.party !== null)) return pieces;
  const labelled = readLabels(pieces, cast.knows).filter(({ text }) => text);
  // The words of one party stay that party's, whatever names are in them.
  const isOwn = (one: Piece) => one.speaker === null || cast.attribute(one, []).party === party;
  return party === null || labelled.every(isOwn) ? labelled : pieces;
}
