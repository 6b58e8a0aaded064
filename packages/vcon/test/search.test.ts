import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conversationTerms, matchConversation, parseQuery, QueryError, queryTerms } from '../src/index.ts';
import { conversationOf, UUID } from './support.ts';

const saying = (body, rest = {}) => conversationOf({ uuid: UUID, dialog: [{ type: 'text', body }], ...rest });

/** Whether the criteria match. Whenever they do, an index must not have ruled the conversation out. */
async function finds(reading, criteria) {
  const conversation = await reading;
  const query = parseQuery(criteria);
  const found = matchConversation(conversation, query) !== undefined;
  const terms = conversationTerms(conversation);
  if (found) expect(queryTerms(query).some((list) => list.every((term) => terms.has(term)))).toBe(true);
  return found;
}

describe('words', () => {
  test.each([
    ['I was charged twice.', 'TWICE charged', true],
    ['I was charged twice.', 'charged thrice', false],
    ['I was charged twice.', 'charge', false],
    ['I was charged,\ntwice.', '"charged twice"', true],
    ['I was charged twice.', '“twice charged”', false],
    ['I was charged twice.', 'was "charged twice', true],
    ['Un cafe\u0301 à Łódź', 'CAFÉ lodz', true],
    ['Große Straße', 'STRASSE', true],
    ['ΟΔΌΣ İstanbul', 'οδος istanbul', true],
    ['I don’t know', "don't", true],
    ['re\u00adfund ＡＢＣ', 'refund abc', true],
    ['مَرْحَبًا بك', 'مرحبا', true],
    ['मेरा खाता', 'खाता', true],
    ['मेरा खाता', 'खत', false],
    ['我想申请退款谢谢', '退款', true],
    ['我想申请退款谢谢', '款退', false],
    ['新しいiPhoneのカバー', 'iphone カバー', true],
    ['ガス', 'カス', false],
    ['환불을 원합니다', '환불', true],
    ['ฉันต้องการคืนเงิน', 'คืนเงิน', true],
    ['Call (202) 555-0152 24 hours a day', '+1 202.555.0152 call', true],
    ['Call 2025550152', '202-555-0153', false],
    ['Call 202-555-0152 today', 'today "2025550152"', true],
    ['Refund order 1234567 today', '"order 1234567"', true],
    ['Order 7654321, not invoice 1234567', '"order 1234567"', false],
    ['Order 4417 of 2024', '2024 4417', true],
  ])('in %j, %j: %s', async (text, query, expected) => expect(await finds(saying(text), { query })).toBe(expected));

  test('are found in the subject, summary, tags, parties and every transcript, but not in prompts', async () => {
    const conversation = saying('one and more', {
      subject: 'two',
      tags: { three: 'x' },
      parties: [{ name: 'Four' }],
      analysis: [
        { type: 'summary', body: 'five', vendor_schema: { prompt: 'seven' } },
        { type: 'transcript', body: 'six' },
      ],
    });
    expect(await finds(conversation, { query: 'one two three four five six' })).toBe(true);
    expect(await finds(conversation, { query: 'seven' })).toBe(false);
    expect(await finds(conversation, { query: '"two three"' })).toBe(false);
  });

  test('are not found in the labels that stand in for a name', async () => {
    const body = [
      { speaker: 0, text: 'It is broken.' },
      { speaker: 'Zoe', text: 'Sorry.' },
    ];
    const conversation = saying('', {
      parties: [{}],
      dialog: [
        { type: 'text', parties: 0, body: 'Hi.' },
        { type: 'text', body },
      ],
    });
    const found = ['speaker broken', 'party', 'zoe broken'].map((query) => finds(conversation, { query }));
    expect(await Promise.all(found)).toEqual([false, false, true]);
  });

  test('are found in the lists of a summary', async () => {
    const analysis = [{ type: 'summary', body: { purpose: 'Billing', key_points: ['Refund agreed'] } }];
    expect(await finds(saying('', { analysis }), { query: 'billing refund' })).toBe(true);
  });

  test('come with the text around them, as it was written', async () => {
    const text = `${'Ça déjà été ﬁni. '.repeat(200)}The Señor wants a refund. ${'Then more. '.repeat(50)}`;
    const match = matchConversation(await saying(text), parseQuery({ query: 'senor' }));
    expect(match?.snippet).toMatch(/^….{30,60}The Señor wants a refund\..{90,150}…$/);
  });
});

describe('parties', () => {
  const parties = [
    { name: 'José Núñez', tel: 'tel:+44 (0)20 7946-0958', mailto: 'mailto:Jose.N@Example.com' },
    { name: 'Desk', tel: '1234', sip: 'sip:desk@10.0.0.1:5060' },
  ];
  test.each([
    ['+442079460958', true],
    ['020 7946 0958', true],
    ['tel:0044-20-7946-0958', true],
    ['+33 1 7946 0958', false],
    ['0958', false],
    ['1234', true],
    ['nunez, JOSE', true],
    ['José Desk', false],
    ['jose.n@EXAMPLE.com', true],
    ['n@example.com', false],
    ['@example.com', true],
    ['sip:desk@10.0.0.1', true],
  ])('%j: %s', async (party, expected) => expect(await finds(saying('', { parties }), { party })).toBe(expected));
});

test('a tag matches whole or by its key', async () => {
  const tagged = saying('', { tags: ['Team:Billing'] });
  const found = await Promise.all(
    ['team: billing', 'TEAM', 'billing', 'team:bill'].map((tag) => finds(tagged, { tag })),
  );
  expect(found).toEqual([true, true, false, false]);
});

test("since and until bound the conversation's time, not the file's", async () => {
  const call = saying('', { created_at: '2026-01-01T00:00:00Z', dialog: [{ start: '2020-05-01T12:00:00' }] });
  expect(await finds(call, { since: '2020-05-01T12:00:00Z', until: '2020-05-02' })).toBe(true);
  expect(await finds(call, { until: '2020-05-01T14:00:00+02:00' })).toBe(false);
  expect(await finds(call, { since: '2025-01-01' })).toBe(false);
});

test.each([{ query: '?!' }, { party: '-' }, { since: 'yesterday' }, { query: 'a'.repeat(501) }])(
  'criteria that cannot be met are refused, %#',
  (criteria) => expect(() => parseQuery(criteria)).toThrow(QueryError),
);

test('any stretch of words from a text finds it, in any script', async () => {
  const words = fc.array(fc.string({ unit: 'grapheme', minLength: 1, maxLength: 4 }), { minLength: 3, maxLength: 8 });
  const property = fc.asyncProperty(words, async (list) => {
    const text = list.map((word) => `a${word}`.replace(/\s/g, '')).join(' ');
    expect(await finds(saying(text), { query: text.split(' ').slice(1, 3).join(' ') })).toBe(true);
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});
