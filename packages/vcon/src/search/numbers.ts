/** A subscriber's number has at least this many digits. Anything shorter is an extension, and must match whole. */
const LOCAL_DIGITS = 7;
const NUMBER = /\d{1,20}(?:[ ().\u2010-\u2015/-]{1,3}\d{1,20}){0,15}/g;
const ONLY_A_NUMBER = /^[\d +().\u2010-\u2015/-]{1,60}$/;

/** Leading zeros and "(0)" are how a number is dialled, not part of it. */
const digitsOf = (written: string) =>
  written
    .replace('(0)', '')
    .replace(/\D/g, '')
    .replace(/^0+(?=\d{7})/, '');

/** The digits of folded text that is a phone number and nothing else, or a SIP address of one. */
export function phoneNumber(folded: string): string | undefined {
  const [written = ''] = folded.split(/[;@]|x|ext/, 1);
  return (ONLY_A_NUMBER.test(written) && digitsOf(written)) || undefined;
}

/** Whether two numbers are the same, but for a country or area code that one of them leaves out. */
export function isSameNumber(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) >= LOCAL_DIGITS && (a.endsWith(b) || b.endsWith(a)));
}

/** What all spellings of one number have in common. */
export const numberEnding = (digits: string) => digits.slice(-LOCAL_DIGITS);

/** The phone numbers that folded text may hold. Other figures can follow one, so it may end at any group of digits. */
export function* numbersIn(folded: string): Generator<{ digits: string; offset: number }> {
  for (const { 0: run, index: offset } of folded.matchAll(NUMBER)) {
    if (run.length < LOCAL_DIGITS) continue;
    for (const group of run.matchAll(/\d+/g)) {
      const digits = digitsOf(run.slice(0, group.index + group[0].length));
      if (digits.length >= LOCAL_DIGITS) yield { digits, offset };
    }
  }
}

/** Takes the phone numbers out of a folded query. */
export function splitNumbers(folded: string): { numbers: string[]; rest: string } {
  const numbers: string[] = [];
  const rest = folded.replace(NUMBER, (run, offset: number) => {
    const digits = digitsOf(run);
    const isInsideWord = /[\p{L}@]/u.test(folded.charAt(offset - 1) + folded.charAt(offset + run.length));
    if (digits.length < LOCAL_DIGITS || isInsideWord) return run;
    numbers.push(digits);
    return ' ';
  });
  return { numbers, rest };
}
