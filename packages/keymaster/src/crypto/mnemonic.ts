// Loaded on demand: opening a wallet needs no word list.
import { generateMnemonic, validateMnemonic } from '@scure/bip39';
import { wordlist } from '@scure/bip39/wordlists/english.js';

export const newMnemonic = () => generateMnemonic(wordlist, 128);

/** Says why a phrase is not BIP-39, by position and never by word, or gives `undefined` if it is. */
export function mnemonicFault(phrase: string): string | undefined {
  if (validateMnemonic(phrase, wordlist)) return undefined;
  const words = phrase.split(' ');
  if (![12, 15, 18, 21, 24].includes(words.length)) return `it has ${words.length} words, not 12, 15, 18, 21 or 24`;
  const unknown = words.findIndex((word) => !wordlist.includes(word));
  if (unknown >= 0) return `word ${unknown + 1} is not in the English BIP-39 list`;
  return 'its checksum is wrong, so a word is mistaken or out of order';
}
