import { type Turn, turn } from '../model.ts';

const LABELLED = /^(?:\[?((?:\d\d?:)?\d\d?:\d\d)\]? )?\*{0,2}(\p{L}[^:：*,!?]{0,39})(?::\*{0,2} |：)/u;
const CUE_TIMES = /^(?:\d+:)?\d\d:\d\d[.,]\d{3} --> /m;

const clockSeconds = (clock: string) => clock.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);

/** Tidy text as turns: one for each `Name: words` line, or one in all if it is not written that way. */
export function scriptTurns(text: string): Turn[] {
  if (!text.includes('\n')) return [turn(text)];
  const turns: Turn[] = [];
  let labelled = 0;
  const lines = text.split('\n');
  for (const line of lines) {
    const [label, clock, speaker] = LABELLED.exec(line) ?? [];
    const last = turns.at(-1);
    if (label && speaker) {
      labelled++;
      turns.push(turn(line.slice(label.length), { speaker, offset: clock ? clockSeconds(clock) : null }));
    } else if (last) last.text += `\n${line}`;
    else turns.push(turn(line));
  }
  // Prose has the odd colon too.
  const isScript = labelled > 1 && (turns[0]?.speaker || labelled * 2 >= lines.length);
  return isScript ? turns : [turn(text)];
}

/** The words of SRT, WebVTT or ASS subtitles, or undefined if the text is none of those. */
export function subtitleText(text: string): string | undefined {
  const isAss = text.startsWith('[Script Info]');
  if (!isAss && !CUE_TIMES.test(text.slice(0, 500))) return undefined;
  const lines = text.split('\n');
  const cues = isAss
    ? lines.filter((line) => line.startsWith('Dialogue:')).map((line) => line.split(',').slice(9).join(','))
    : lines.filter((line, at) => !/^WEBVTT| --> /.test(line) && !(/^\S+$/.test(line) && isCueId(line, lines[at + 1])));
  return (
    cues
      .map((cue) => cue.replace(/<v ([^<>]+)>/, '$1: ').replace(/<[^<>]*>|\{[^{}]*\}/g, ''))
      // Word-by-word subtitles repeat a sentence once for each word that they highlight.
      .filter((cue, at, all) => cue !== all[at - 1])
      .join('\n')
  );
}

const isCueId = (line: string, next = '') => /\d/.test(line) && CUE_TIMES.test(next);
