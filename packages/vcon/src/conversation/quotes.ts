const QUOTE_HEADING = /^(?:On .{1,200} wrote:|-+ ?Original Message ?-+)$/i;
const QUOTED_HEADER = /^(?:From|Sent|Date|To|Cc|Subject): /;

const unmarked = (line: string) => line.replace(/^[>\s]+/, '');

/**
 * Follows a thread, and cuts from the end of each message a quotation that only repeats earlier ones. A quotation
 * that the writer answers or picked out, or in which anything is new, stays whole.
 */
export function quoteCutter(): (message: string) => string {
  const seen = new Set<string>();
  let unindexed: string[] = [];
  let previous: string[] = [];
  const isOld = (line: string) => !line || seen.has(line) || QUOTE_HEADING.test(line) || QUOTED_HEADER.test(line);

  return (message) => {
    const lines = message.split('\n');
    const start = closingQuoteStart(lines);
    const answered = previous;
    previous = start > 0 ? lines.slice(0, start) : lines;
    if (start <= 0) {
      unindexed.push(message);
      return message;
    }
    for (const earlier of unindexed) for (const line of earlier.split('\n')) seen.add(unmarked(line));
    unindexed = [message];
    const quoted = lines.slice(start).map(unmarked);
    const isRepeat = quoted.every(isOld) && quoted.some((line) => seen.has(line));
    // A mail client heads the quotation that it adds. Any other was chosen by the writer, to say what is answered.
    const all = new Set(quoted);
    const isAutomatic = QUOTE_HEADING.test(lines[start] ?? '') || answered.every((line) => all.has(unmarked(line)));
    return isRepeat && isAutomatic ? lines.slice(0, start).join('\n') : message;
  };
}

/** The line at which a quotation begins that runs to the end, or -1. */
function closingQuoteStart(lines: string[]): number {
  const heading = lines.findIndex((line) => QUOTE_HEADING.test(line));
  if (heading !== -1 && !lines[heading + 1]?.startsWith('>')) return heading;
  const lastOwn = lines.findLastIndex((line) => !line.startsWith('>'));
  if (lastOwn === lines.length - 1) return -1;
  return QUOTE_HEADING.test(lines[lastOwn] ?? '') ? lastOwn : lastOwn + 1;
}
