import { expect, test } from 'vitest';
import { walletRedactor } from '../src/redactor.ts';

const PHRASE = 'legal winner thank year wave sausage worth useful legal winner thank yellow';

test.each([
  [`bad nsec1${'q'.repeat(58)}.`, 'bad <redacted>.'],
  [`Bad: ${PHRASE}.`, 'Bad: <redacted>.'],
  [`Bad: ${PHRASE.replace('sausage', 'sossage').toUpperCase()}`, 'Bad: <redacted>'],
  [JSON.stringify(PHRASE.split(' ')), '["<redacted>"]'],
  [JSON.stringify(PHRASE.replaceAll(' ', '\n')), '"<redacted>"'],
  [`/import?words=${encodeURIComponent(PHRASE)}`, '/import?words=<redacted>'],
  [`/import?${new URLSearchParams({ words: PHRASE })}`, '/import?words=<redacted>'],
  ['recovery phrase: legal winner thank', 'recovery phrase: <redacted>'],
  ['{"invoiceKey":"abc","macaroon":"02"}', '{"invoiceKey":<redacted>,"macaroon":<redacted>}'],
])('%j', (text, redacted) => {
  expect(walletRedactor().redact(text)).toBe(redacted);
});

test('a long sentence is no recovery phrase', () => {
  const text = 'the node did not answer and the wallet was not changed because that call had been stopped early';
  expect(walletRedactor().redact(text)).toBe(text);
});
