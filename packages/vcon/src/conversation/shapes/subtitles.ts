import { decodeHTML } from 'entities/decode';
import { labelOf, MAX_LABEL, secondsOf } from '../fields.ts';
import { type Segment, segment } from '../model.ts';

const CUE_TIMES = /^((?:\d{1,9}:)?\d\d?:\d\d(?:[.,]\d{1,3})?) *--> *\d/m;
const VOICE = /<v(?:\.[^\s<>]{1,200})? ([^<>]+)>/;
const MARKUP = /<\/?(?:[biucv]|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}/gi;

interface Cue {
  start: string | undefined;
  speaker?: string | undefined;
  lines: string[];
}

export function isSubtitles(text: string): boolean {
  const opening = text.slice(0, 500).trimStart();
  return /^(?:\[Script Info\]|WEBVTT)/.test(opening) || CUE_TIMES.test(opening);
}

/** The cues of SRT, WebVTT or ASS subtitles, and the text that they leave out: other lines, and very long names. */
export function readSubtitles(text: string): { segments: Segment[]; notes: string[] } {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const isAss = text.trimStart().startsWith('[Script Info]');
  const { cues, notes } = isAss ? { cues: assCues(lines), notes: [] } : timedCues(lines);
  const marked = cues.map((cue) => ({ ...cue, text: cue.lines.join('\n') }));
  // Word-by-word subtitles repeat a sentence, moving a highlight through it. Any other repeat was said twice.
  const isHighlight = ({ text }: { text: string }, at: number) => {
    const before = marked[at - 1]?.text ?? '';
    return text !== before && plain(text) === plain(before) && VOICE.exec(text)?.[1] === VOICE.exec(before)?.[1];
  };
  const said = marked.filter((cue, at) => !(cue.speaker === marked[at - 1]?.speaker && isHighlight(cue, at)));
  const names = marked.flatMap(({ speaker = '', text }) => [speaker, ...text.split(VOICE).filter((_, at) => at % 2)]);
  return { segments: said.flatMap(voicesOf), notes: [...notes, ...names.filter(({ length }) => length > MAX_LABEL)] };
}

const plain = (text: string) => decodeHTML(text.replace(MARKUP, ''));

/** One cue may hold several voices. */
function voicesOf({ start, speaker, text }: Cue & { text: string }): Segment[] {
  const offset = secondsOf(start);
  const [opening = '', ...spans] = text.split(VOICE);
  const segments = [segment(plain(opening), { speaker: labelOf(speaker), offset })];
  for (let at = 0; at < spans.length; at += 2) {
    segments.push(segment(plain(spans[at + 1] ?? ''), { speaker: labelOf(decodeHTML(spans[at] ?? '')), offset }));
  }
  return segments;
}

/** The text is an event's tenth field, and writes its line breaks and hard spaces as escapes. */
const assCues = (lines: string[]): Cue[] =>
  lines
    .filter((line) => line.startsWith('Dialogue:'))
    .map((line) => {
      const fields = line.split(',');
      const text = fields.slice(9).join(',');
      return { start: fields[1]?.trim(), speaker: fields[4], lines: [text.replace(/\\[Nnh]/g, ' ')] };
    });

/** A cue's words run from its times to a blank line. */
function timedCues(lines: string[]) {
  const cues: Cue[] = [];
  const notes: string[] = [];
  let open: Cue | undefined;
  for (const [at, line] of lines.entries()) {
    const start = CUE_TIMES.exec(line)?.[1];
    // Some writers leave out the blank line, so that a cue's number follows the words of the one before.
    const isId = CUE_TIMES.test(lines[at + 1] ?? '') && (!open || (open.lines.length > 0 && /^\d+$/.test(line)));
    if (start) {
      open = { start, lines: [] };
      cues.push(open);
    } else if (line === '' || isId) open = undefined;
    else if (open) open.lines.push(line);
    else if (!line.startsWith('WEBVTT')) notes.push(line.replace(/^NOTE\b/, ''));
  }
  return { cues, notes };
}
