import { type JsonObject, listOf } from '../json.ts';
import { indexesOf } from './fields.ts';
import type { Segment, Turn } from './model.ts';
import { addTo } from './multimap.ts';
import { isStandIn, type Roster } from './parties.ts';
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

/** A transcript's segments as turns, each with its speaker, in the order of their times. */
export function attributedTurns(segments: Segment[], hints: Hints, roster: Roster): Turn[] {
  const byChannel = new Map<number | null, Segment[]>();
  const labelled = withLabels(segments, hints, roster);
  for (const one of labelled) addTo(byChannel, one.channel, one);
  const isWhole = byChannel.size > 1;
  const heard = isWhole ? byChannel : hints.channels;
  // `dialog.parties` has one slot for each channel. With no channel 0, the numbering is unsure, so no party is named.
  const slots = heard.has(0) ? listOf(hints.dialog?.parties) : [];
  const partyOn = (channel: number | null) => {
    const [party = null, another] = indexesOf(slots[channel ?? -1], roster.parties.length);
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
  return mergeByTime(lists.map((said) => joinSentences(said.map((one) => roster.attribute(one, hints.among)))));
}

function withLabels(segments: Segment[], { party }: Hints, roster: Roster): Segment[] {
  if (segments.some((one) => one.speaker !== null || one.party !== null)) return segments;
  const labelled = readLabels(segments, roster.knows).filter(({ text }) => text);
  // The words of one party stay that party's, whatever names are in them.
  const isOwn = (one: Segment) => one.speaker === null || roster.attribute(one, []).party === party;
  return party === null || labelled.every(isOwn) ? labelled : segments;
}
