import { wordlist } from '@scure/bip39/wordlists/english.js';
import { Redactor } from '@strongroom/mcp-core';

/** Removes a wallet's kinds of secret, besides those that every server has. */
export const walletRedactor = () =>
  new Redactor([
    /\b(?:nsec1[a-z0-9]{20,}|[xyzt]prv[a-z0-9]{80,})/i,
    { after: /mnemonic|(?:recovery|seed)[ _-]?phrase/, spaces: true },
    { after: /nsec|macaroon|invoice[_-]?key/ },
    { shape: WORD_RUN, when: holdsRecoveryPhrase },
  ]);

const PHRASE_WORDS = 12;
const TYPOS_ALLOWED = 2;
const BETWEEN_WORDS = /(?:[\s\d,.)"'%+]|\\[nrt"]){1,16}/;
/** Twelve or more short words, also as a numbered or quoted list, or escaped for JSON or a URL. */
const WORD_RUN = new RegExp(String.raw`\b[a-z]{3,9}(?:${BETWEEN_WORDS.source}[a-z]{3,9}\b){11,}`, 'i');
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
