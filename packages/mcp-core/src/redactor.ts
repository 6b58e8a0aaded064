import { escapeRegExp } from './values.ts';

export const REDACTED = '<redacted>';

/** One kind of secret. A bare pattern is short for `{ shape }`. */
export type SecretPattern =
  | RegExp
  /** Text of this shape. `when` can reject a match, for checks that a pattern cannot express. */
  | { shape: RegExp; when?(match: string): boolean }
  /** The value that follows such a name and `=` or `:`. With `spaces`, an unquoted one runs to the end of its line. */
  | { after: RegExp; spaces?: boolean };

/** The pattern's first group is the part to keep, and the rest of its match is the secret. */
interface Rule {
  pattern: RegExp;
  when?: ((match: string) => boolean) | undefined;
}

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
/** After `Argument "password":` or `password: expected` comes what is wrong with it, not its value. */
const NOT_A_FAULT = '(?<!Argument "[^"]{1,64})(?!: expected )';
/** In a sentence such as "Invalid token: not signed", a short word or a sign follows, and no token looks like that. */
const NOT_IN_PROSE = String.raw`(?!(?<=[a-z] [a-z_-]{5,16}): (?:[a-z]{1,15}|[^\w\s"']{1,3})[.,:;…]?(?:\s|$))`;

function ruleOf(secret: SecretPattern): Rule {
  if (secret instanceof RegExp) return ruleOf({ shape: secret });
  if ('shape' in secret) {
    const { source, flags } = secret.shape;
    return { pattern: new RegExp(`()(?:${source})`, `${flags.replace('g', '')}g`), when: secret.when };
  }
  const bare = secret.spaces ? String.raw`[^\n]+?(?=&[\w-]+=|\n|$)` : String.raw`[^\s&,;]+`;
  const name = String.raw`(?:${secret.after.source})${NOT_A_FAULT}\\?["']?[ \t]{0,4}[:=][ \t]{0,4}`;
  return { pattern: new RegExp(`(${name})(?:${QUOTED}|${bare})`, 'gi') };
}

const RULES: Rule[] = [
  ruleOf(/-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/),
  { pattern: /(:\/\/)[^\s/?#]{1,1024}(?=@)/g },
  // A password with a delimiter in it makes the URL invalid, which is just when an error quotes it.
  { pattern: /(:\/\/)[^\s/?#:@[]{1,256}:(?!\d{1,5}[/?#])[^\s@]{1,128}(?=@)/g },
  ruleOf(/(?<![\w-])eyJ[\w-]{8,}(?:\.[\w-]*){2,4}/),
  { pattern: /(\bBearer +)(?=[\w.~+/-]{0,64}[\d_])[\w.~+/=-]{8,}/gi },
  ruleOf({ after: /pass(?:phrase|word)|authorization/, spaces: true }),
  ruleOf({ after: new RegExp(`secret|(?:token|(?:api|access|admin|private|secret)[_-]?key)${NOT_IN_PROSE}`) }),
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
  readonly #encodings = new Set<string>();
  readonly #rules: readonly Rule[];
  #known: RegExp | undefined;

  /** @param secrets Your own kinds of secret. */
  constructor(secrets: readonly SecretPattern[] = []) {
    this.#rules = [...secrets.map(ruleOf), ...RULES];
  }

  /** From now on this value is removed wherever it appears, also escaped for JSON or a URL. */
  add(secret: string | undefined): void {
    if (!secret?.trim() || this.#encodings.has(secret)) return;
    const inUrl = encodeURIComponent(Buffer.from(secret).toString());
    for (const encoding of [secret, JSON.stringify(secret).slice(1, -1), inUrl]) this.#encodings.add(encoding);
    this.#known = undefined;
  }

  redact(text: string): string {
    if (this.#encodings.size > 0) this.#known ??= anyOf(this.#encodings);
    let redacted = this.#known ? text.replace(this.#known, REDACTED) : text;
    for (const { pattern, when } of this.#rules) {
      // Searching is much the faster where nothing matches.
      if (redacted.search(pattern) < 0) continue;
      redacted = redacted.replace(pattern, (match, kept: string) => (!when || when(match) ? kept + REDACTED : match));
    }
    return redacted;
  }
}

function anyOf(encodings: Iterable<string>): RegExp {
  const longestFirst = [...encodings].sort((a, b) => b.length - a.length);
  const patterns = longestFirst.map((encoding) =>
    encoding.length < SHORT_SECRET ? `(?<!\\w)${escapeRegExp(encoding)}(?!\\w)` : escapeRegExp(encoding),
  );
  return new RegExp(patterns.join('|'), 'g');
}
