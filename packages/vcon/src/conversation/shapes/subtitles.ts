import { decodeHTML } from 'entities/decode';

const CUE_TIMES = /^(?:\d{1,9}:)?\d\d:\d\d[.,]\d{3} --> /m;
const VOICE = /<v(?:\.[^\s<>]{1,200})? ([^<>]+)>/;

/** The words of SRT, WebVTT or ASS subtitles, or undefined if the text is none of those. */
export function subtitleText(text: string): string | undefined {
  const opening = text.slice(0, 500).trimStart();
  const isAss = opening.startsWith('[Script Info]');
  if (!isAss && !opening.startsWith('WEBVTT') && !CUE_TIMES.test(opening)) return undefined;
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  return (
    (isAss ? assCues(lines) : timedCues(lines))
      .map((cue) => decodeHTML(cue.replace(VOICE, '$1: ').replace(/<[^<>]*>|\{[^{}]*\}/g, '')))
      // Word-by-word subtitles repeat a sentence once for each word that they highlight.
      .filter((cue, at, all) => cue !== all[at - 1])
      .join('\n')
  );
}

/** The text is an event's tenth field, and writes its line breaks and hard spaces as escapes. */
const assCues = (lines: string[]) =>
  lines
    .filter((line) => line.startsWith('Dialogue:'))
    .map((line) =>
      line
        .split(',')
        .slice(9)
        .join(',')
        .replace(/\\[Nnh]/g, ' '),
    );

/** A cue's words run from its times to a blank line. The rest is headers, notes, styles and the ids of cues. */
function timedCues(lines: string[]): string[] {
  let isInCue = false;
  return lines.filter((line, at) => {
    const isTimes = CUE_TIMES.test(line);
    isInCue = isTimes || (isInCue && line !== '');
    // Some writers leave out the blank line, so that a cue's number follows the words of the one before.
    return isInCue && !isTimes && !(/^\d+$/.test(line) && CUE_TIMES.test(lines[at + 1] ?? ''));
  });
}
