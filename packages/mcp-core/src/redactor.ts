import { wordlist } from '@scure/bip39/wordlists/english.js';
import { escapeRegExp } from './values.ts';

export const REDACTED = '<redacted>';

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
/** After `Argument "password":` comes what is wrong with it, not its value. */
const NOT_A_FAULT = '(?<!Argument "[^"]{1,64})';
const assignment = (names: string, bare: string) =>
  new RegExp(String.raw`((?:${names})${NOT_A_FAULT}\\?["']?[ \t]{0,4}[:=][ \t]{0,4})(?:${QUOTED}|${bare})`, 'gi');

/** Each pattern's first group is the part to keep; the rest of the match is the secret. */
const SHAPES = [
  /()-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/g,
  /(:\/\/)[^\s/?#]{1,1024}(?=@)/g,
  // A password with a delimiter in it makes the URL invalid, which is just when an error quotes it.
  /(:\/\/)[^\s/?#:@[]{1,256}:(?!\d{1,5}[/?#])[^\s@]{1,128}(?=@)/g,
  /()\b(?:nsec1[a-z0-9]{20,}|[xyzt]prv[a-z0-9]{80,})/gi,
  /()(?<![\w-])eyJ[\w-]{8,}(?:\.[\w-]*){2,4}/g,
  /(\bBearer +)(?=[\w.~+/-]{0,64}[\d_])[\w.~+/=-]{8,}/gi,
  // These values may hold spaces, so without quotes they run to the end of the line or the next parameter.
  assignment(
    'pass(?:phrase|word)|mnemonic|(?:recovery|seed)[ _-]?phrase|authorization',
    String.raw`[^\n]+?(?=&[\w-]+=|\n|$)`,
  ),
  assignment('secret|token|nsec|macaroon|(?:api|access|admin|invoice|private|secret)[_-]?key', String.raw`[^\s&,;]+`),
];

/** A secret shorter than this may be part of ordinary words, so it is matched only as a word of its own. */
const SHORT_SECRET = 8;

/**
 * Removes secrets from errors and log lines: the values it was told about, and anything shaped like a secret.
 *
 * @example
 * const redactor = new Redactor();
 * redactor.add(process.env.PASSPHRASE);
 * redactor.redact('no answer from https://me:hunter2@node.example'); // no answer from https://<redacted>@node.example
 */
export class Redactor {
  readonly #spellings = new Set<string>();
  readonly #shapes: readonly RegExp[];
  #known: RegExp | undefined;

  /** @param shapes Patterns for your own kinds of token. */
  constructor(shapes: readonly RegExp[] = []) {
    const own = shapes.map(({ source, flags }) => new RegExp(`()(?:${source})`, `${flags.replace('g', '')}g`));
    this.#shapes = [...own, ...SHAPES];
  }

  /** From now on this value is removed wherever it appears, also escaped for JSON or a URL. */
  add(secret: string | undefined): void {
    if (!secret?.trim() || this.#spellings.has(secret)) return;
    const inUrl = encodeURIComponent(Buffer.from(secret).toString());
    for (const spelling of [secret, JSON.stringify(secret).slice(1, -1), inUrl]) this.#spellings.add(spelling);
    this.#known = undefined;
  }

  redact(text: string): string {
    if (this.#spellings.size > 0) this.#known ??= anyOf(this.#spellings);
    let redacted = this.#known ? text.replace(this.#known, REDACTED) : text;
    for (const shape of this.#shapes) {
      // V8 takes a slow path for a replacement with `$`, even where nothing matches.
      if (redacted.search(shape) >= 0) redacted = redacted.replace(shape, `$1${REDACTED}`);
    }
    return redacted.replace(WORD_RUN, (run) => (holdsRecoveryPhrase(run) ? REDACTED : run));
  }
}

function anyOf(spellings: Iterable<string>): RegExp {
  const longestFirst = [...spellings].sort((a, b) => b.length - a.length);
  const patterns = longestFirst.map((spelling) =>
    spelling.length < SHORT_SECRET ? `(?<!\\w)${escapeRegExp(spelling)}(?!\\w)` : escapeRegExp(spelling),
  );
  return new RegExp(patterns.join('|'), 'g');
}

const PHRASE_WORDS = 12;
const TYPOS_ALLOWED = 2;
const BETWEEN_WORDS = /(?:[\s\d,.)"'%+]|\\[nrt"]){1,16}/;
/** Twelve or more short words, also as a numbered or quoted list, or escaped for JSON or a URL. */
const WORD_RUN = new RegExp(String.raw`\b[a-z]{3,9}(?:${BETWEEN_WORDS.source}[a-z]{3,9}\b){11,}`, 'gi');
let bip39Words: Set<string> | undefined;

/** A mistyped phrase is as telling as a right one, and more likely to turn up in an error. */
function holdsRecoveryPhrase(run: string): boolean {
  bip39Words ??= new Set(wordlist);
  const listed = bip39Words;
  const strange = run.split(BETWEEN_WORDS).map((word) => !listed.has(word.toLowerCase()));
  return strange.some(
    (_, start) =>
      start + PHRASE_WORDS <= strange.length &&
      strange.slice(start, start + PHRASE_WORDS).filter(Boolean).length <= TYPOS_ALLOWED,
  );
}
