import { parsePhoneNumberFromString } from 'libphonenumber-js/min';

/** A subscriber's number has at least this many digits. Anything shorter is an extension, and must match whole. */
export const LOCAL_DIGITS = 7;
/** From this many digits on, a number has its area code. */
export const NATIONAL_DIGITS = 10;

/** A phone number as it was written. */
export interface Phone {
  digits: string;
  /** Whether a plus sign stood before it. */
  plus: boolean;
  /** Its last seven digits, which are the same however it is written. */
  ending: string;
}

/** `partial` when one of two numbers leaves out a country or area code, so that they may still be different lines. */
export type MatchQuality = 'exact' | 'partial';

interface International {
  country: string;
  national: string;
}

export const phoneOf = (digits: string, plus: boolean): Phone => ({
  digits,
  plus,
  ending: digits.slice(-LOCAL_DIGITS),
});

/** The call prefixes of most of the world, and of North America. Some area codes also begin with 011, but are shorter. */
const CALL_PREFIX = /^(?:00(?=[1-9]\d{7})|011(?=[1-9]\d{9}))/;

/** Forms that messaging services still use for the same line, by country code. */
const OLD_FORMS: Record<string, (national: string) => string> = {
  // Mexico dropped the 1 before mobile numbers in 2019.
  52: (national) => national.replace(/^1(?=\d{10}$)/, ''),
  // Argentina's 9 only says that the line is mobile.
  54: (national) => national.replace(/^9(?=\d{10}$)/, ''),
  // Brazil put a 9 before each mobile number of eight digits.
  55: (national) => national.replace(/^(\d\d)(?=[6-9]\d{7}$)/, (area) => `${area}9`),
};

function parse(text: string, defaultCallingCode?: string) {
  const parsed = parsePhoneNumberFromString(text, { defaultCallingCode, extract: false });
  if (!parsed) return undefined;
  const { countryCallingCode: country, nationalNumber } = parsed;
  const national = OLD_FORMS[country]?.(nationalNumber) ?? nationalNumber;
  return { country, national, isPossible: national !== nationalNumber || parsed.isPossible() };
}

/** Whether digits that begin with a country code are as many as a number there has. */
export const isComplete = (digits: string) => parse(`+${digits}`)?.isPossible === true;

/** The number's country and the rest, if a plus sign or a call prefix says that it begins with its country. */
function international({ digits, plus }: Phone): International | undefined {
  if (plus) return parse(`+${digits.replace(CALL_PREFIX, '')}`);
  return CALL_PREFIX.test(digits) ? withoutPlus(digits.replace(CALL_PREFIX, '')) : undefined;
}

function withoutPlus(digits: string): International | undefined {
  const parsed = parse(`+${digits}`);
  return parsed?.isPossible ? parsed : undefined;
}

const isSame = (a: International, b: International | undefined) =>
  a.country === b?.country && a.national === b.national;

/** Undefined for different numbers, as those with different country codes always are. */
export function comparePhones(a: Phone, b: Phone): MatchQuality | undefined {
  if (a.ending !== b.ending) return undefined;
  if (a.digits === b.digits && a.plus === b.plus) {
    const lacksArea = !a.plus && a.digits.length >= LOCAL_DIGITS && a.digits.length < NATIONAL_DIGITS;
    return lacksArea ? 'partial' : 'exact';
  }
  const [first, second] = [international(a), international(b)];
  if (first && second) return isSame(first, second) ? 'exact' : undefined;
  if (first) return compareWithBare(first, b.digits);
  if (second) return compareWithBare(second, a.digits);

  const [shorter, longer] = a.digits.length < b.digits.length ? [a.digits, b.digits] : [b.digits, a.digits];
  // Many producers leave the plus sign out.
  const whole = longer.length > NATIONAL_DIGITS ? withoutPlus(longer) : undefined;
  if (whole) return compareWithBare(whole, shorter);
  return longer.endsWith(shorter.replace(/^0+(?=\d{7})/, '')) ? 'partial' : undefined;
}

/** Compares with digits that do not say whether they begin with a country code. */
function compareWithBare(whole: International, digits: string): MatchQuality | undefined {
  if (isSame(whole, parse(`+${digits}`))) return digits.length > NATIONAL_DIGITS ? 'exact' : 'partial';
  const isLocal = digits.length < NATIONAL_DIGITS && whole.national.endsWith(digits);
  // As dialled inside that country, with its trunk prefix or without.
  const isNational = whole.national === digits.replace(/^0/, '') || isSame(whole, parse(digits, whole.country));
  return isLocal || isNational ? 'partial' : undefined;
}
