import { type Turn, turn } from '../model.ts';

const LABELLED = /^(?:\[?((?:\d\d?:)?\d\d?:\d\d)\]? )?\*{0,2}(\p{L}[^:：*,!?]{0,39})(?::\*{0,2} |：)/u;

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
