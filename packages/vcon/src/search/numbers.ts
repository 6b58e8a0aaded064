import { isComplete, LOCAL_DIGITS, NATIONAL_DIGITS, type Phone, phoneOf } from './phone.ts';

// Finds phone numbers in folded text.

/** E.164's 15, after a call prefix. */
const MAX_DIGITS = 18;
const SEPARATOR = /^[ ().\u2010-\u2015\u2212/-]{1,3}$/;
const ONLY_A_NUMBER = /^[\d +().\u2010-\u2015\u2212/-]{1,60}$/;
const RUN = /(?:\+[ (]?)?\d{1,20}(?:[ ().\u2010-\u2015\u2212/-]{1,3}\d{1,20}){0,15}/g;
/** What stands before a number or an address to say how it is reached, such as `tel:` or `whatsapp:`. */
export const SCHEME = /(?<![\w:])[a-z]{2,12}:(?:\/\/)?/;
const SCHEME_OF_NUMBER = new RegExp(`${SCHEME.source}(?=\\+\\d)|\\b(?:tel|sms|fax|whatsapp):(?=[\\d(])`, 'g');

/** A "(0)" after a country code is dialled only from inside that country. */
const digitsOf = (written: string) => written.replace(/(?<=\d ?)\(0\)/, '').replace(/\D/g, '');

/** The number, of any length, that some text is and nothing else but for an extension. */
export function wholeNumber(folded: string): Phone | undefined {
  const written = folded.replace(/;.*|[ ,]{0,2}(?:x|ext\.?|extension|#) ?\d+$/, '');
  const digits = ONLY_A_NUMBER.test(written) && digitsOf(written);
  return digits ? phoneOf(digits, /^\D*\+/.test(written)) : undefined;
}

interface Start {
  digits: string;
  plus: boolean;
  offset: number;
  /** The fewest digits that a number which starts here must have. */
  least: number;
}

/**
 * The phone numbers that text may hold. Other figures can stand before and after one, so it may begin and end at any
 * group of digits; but the tail of a longer number is not a number of its own.
 */
export function* numbersIn(folded: string): Generator<{ phone: Phone; offset: number }> {
  let starts: Start[] = [];
  let [end, runDigits, runHasPlus] = [0, 0, false];
  for (const { 0: group, index: offset } of folded.matchAll(/\d+/g)) {
    const gap = folded.slice(Math.max(end, offset - 4), offset);
    end = offset + group.length;
    if (runDigits === 0 || !SEPARATOR.test(gap)) {
      [runDigits, runHasPlus] = [0, /\+[ (]?$/.test(gap)];
      starts = [{ digits: '', plus: runHasPlus, offset, least: LOCAL_DIGITS }];
    } else if (group === '0' && gap.endsWith('(')) {
      continue;
    } else if (
      /[ /]/.test(gap) &&
      (runDigits >= NATIONAL_DIGITS || !(runHasPlus || starts[0]?.digits.startsWith('00')))
    ) {
      const followsNumber = runDigits >= LOCAL_DIGITS;
      starts.push({ digits: '', plus: false, offset, least: followsNumber ? LOCAL_DIGITS : NATIONAL_DIGITS });
    }
    runDigits += group.length;
    starts = starts.filter(({ digits }) => digits.length + group.length <= MAX_DIGITS);
    for (const start of starts) {
      start.digits += group;
      if (start.digits.length >= start.least) yield { phone: phoneOf(start.digits, start.plus), offset: start.offset };
    }
  }
}

/** Takes the phone numbers out of a folded query. */
export function splitNumbers(folded: string): { numbers: Phone[]; rest: string } {
  const numbers: Phone[] = [];
  const text = folded.replace(SCHEME_OF_NUMBER, ' ');
  const rest = text.replace(RUN, (run, offset: number) => {
    const plus = run.startsWith('+');
    const written = plus ? upToComplete(run) : run;
    const digits = digitsOf(written);
    const isInsideWord = /[\p{L}@]/u.test(text.charAt(offset - 1) + text.charAt(offset + run.length));
    if (digits.length < LOCAL_DIGITS || isInsideWord) return run;
    numbers.push(phoneOf(digits, plus));
    return ` ${run.slice(written.length)}`;
  });
  return { numbers, rest };
}

/** An international number, less the figures that follow it. */
function upToComplete(run: string): string {
  const ends = [...run.matchAll(/\d(?= |$)/g)].map(({ index }) => run.slice(0, index + 1));
  return ends.findLast((written) => isComplete(digitsOf(written))) ?? run;
}
