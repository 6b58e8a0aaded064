import { expect, test } from 'vitest';
import { conversationTerms, matchConversation, parseQuery, queryTerms } from '../src/index.ts';
import { conversationOf, UUID } from './support.ts';

/** 'exact', 'partial' or 'no'. Whenever there is a match, an index must not have ruled it out. */
async function likeness(members, criteria) {
  const conversation = await conversationOf({ uuid: UUID, ...members });
  const query = parseQuery(criteria);
  const match = matchConversation(conversation, query);
  if (!match) return 'no';
  const terms = conversationTerms(conversation);
  expect(queryTerms(query).some((list) => list.every((term) => terms.has(term)))).toBe(true);
  return match.partialNumber ? 'partial' : 'exact';
}

const saying = (body) => ({ dialog: [{ type: 'text', body }] });

test.each([
  ['+12025550187', '+1 (202) 555-0187', 'exact'],
  ['+12025550187', '12025550187', 'exact'],
  ['+12025550187', '(202) 555-0187', 'partial'],
  ['+12025550187', '555-0187', 'partial'],
  ['+12025550187', '+912025550187', 'no'],
  ['+12025550187', '912025550187', 'no'],
  ['12025550187', '912025550187', 'no'],
  ['12025550187', '+912025550187', 'no'],
  ['+12025550187', '00912025550187', 'no'],
  ['+12025550187', '+91 202 555 0187', 'no'],
  ['+12025550187', '415 555 0187', 'no'],
  ['+12025550187', '+2025550187', 'no'],
  ['+442079460958', '+44 (0)20 7946 0958', 'exact'],
  ['+442079460958', '+44 020 7946 0958', 'exact'],
  ['+442079460958', '0044 20 7946 0958', 'exact'],
  ['+442079460958', '011 44 20 7946 0958', 'exact'],
  ['+442079460958', '020 7946 0958', 'partial'],
  ['+441134960958', '0113 496 0958', 'partial'],
  ['+79161234567', '8 916 123-45-67', 'partial'],
  ['+390612345678', '06 1234 5678', 'partial'],
  ['+525555550101', '+52 1 55 5555 0101', 'exact'],
  ['+541155550101', '+54 9 11 5555-0101', 'exact'],
  ['+5511987654321', '+55 11 8765-4321', 'exact'],
  ['+5511987654321', '+55 21 98765-4321', 'no'],
  ['+201001234567', '٠١٠٠١٢٣٤٥٦٧', 'partial'],
  ['202-555-0187', '2025550187', 'exact'],
  ['202-555-0187', '555-0187', 'partial'],
  ['555-0187', '555-0187', 'partial'],
])('%s and %s: %s, whichever is asked for, in a party or in words', async (a, b, expected) => {
  for (const [stored, asked] of [
    [a, b],
    [b, a],
  ]) {
    expect(await likeness({ parties: [{ tel: stored }] }, { party: asked }), `party ${asked}`).toBe(expected);
    expect(await likeness(saying(`Room 1: call ${stored}.`), { query: asked }), `words ${asked}`).toBe(expected);
  }
});

const passport = `e30.${Buffer.from('{"orig":{"tn":"12025550187"}}').toString('base64url')}.c2ln`;
const invite = 'INVITE sip:100@pbx SIP/2.0\r\nP-Asserted-Identity: <sip:+12025550187@carrier.example>\r\n';

test.each([
  ...[
    { tel: 'whatsapp:+12025550187' },
    { tel: 'tel:+1-202-555-0187;ext=12' },
    { tel: '+1 202 555 0187 ext. 12' },
    { tel: 'tel:555-0187;phone-context=+1-202' },
    { tel: 12025550187 },
    { tel: ['+16175550100', '+12025550187'] },
    { tel: '+1 617 555 0100 / +1 202 555 0187' },
    { sip: '"Al 2" <sip:+12025550187@10.0.0.1:5060;user=phone>;tag=9' },
    { sip: 'sips:%2B12025550187;npdi@pbx.example' },
    { sip_contact: '<sip:12025550187@pbx.example>' },
    { id: '12025550187@s.whatsapp.net' },
    { name: 'Al (+1 202 555 0187)' },
    { meta: { aor: 'sip:+12025550187@pbx.example' } },
    { metadata: { phoneNumber: '1-202-555-0187' } },
    { jCard: ['vcard', [['tel', { type: 'cell' }, 'uri', 'tel:+1-202-555-0187']]] },
    { stir: passport },
  ].map((party) => ({ parties: [party] })),
  { meta: { caller_number: '12025550187' } },
  { dialog: [{ type: 'recording', meta: { ani: '12025550187' } }] },
  { dialog: [{ type: 'recording', sip_headers: { From: '<sip:+12025550187@pbx.example>;tag=1' } }] },
  { attachments: [{ purpose: 'sip-invite', encoding: 'none', body: invite }] },
  { attachments: [{ type: 'cdr', encoding: 'json', body: { src: '12025550187' } }] },
])('the party is found in %j', async (members) => {
  expect(await likeness(members, { party: '+12025550187' })).toBe('exact');
  expect(await likeness(members, { party: '+912025550187' })).toBe('no');
});

test.each([
  { parties: [{ sip: 'sip:al@pbx.example;tag=12025550187' }] },
  { parties: [{ meta: { account: '12025550187' } }] },
  { parties: [{ tel: '+912025550187', meta: { phone: '2025550187' } }] },
  { dialog: [{ type: 'recording', meta: { call_id: '12025550187' } }] },
  { analysis: [{ type: 'entities', body: { phone: '+12025550187' } }] },
  saying('Call +12025550187'),
])('the party is not in %j', async (members) => {
  expect(await likeness(members, { party: '+12025550187' })).toBe('no');
});

test.each([
  ['whatsapp:+12025550187', 'exact'],
  ['"Someone" <sip:+12025550187@elsewhere.example>', 'exact'],
  ['al@pbx.example', 'exact'],
  ['Al <mailto:AL@pbx.example>', 'exact'],
  ['l@pbx.example', 'no'],
  ['201', 'exact'],
  ['5060', 'no'],
])('a party asked for as %s: %s', async (party, expected) => {
  const parties = [
    { tel: '+12025550187', sip: '"Al" <sip:al@pbx.example:5060>;tag=9' },
    { sip: 'sip:201@pbx.example' },
  ];
  expect(await likeness({ parties }, { party })).toBe(expected);
});

test.each([
  ['try 617-555-0114 617-555-0115', 'tel:+16175550115', 'partial'],
  ['+1 617 555 0114 +1 617 555 0115', '+16175550115', 'exact'],
  ['room 12 617 555 0115', '+16175550115', 'partial'],
  [`${'617 555 0100 '.repeat(20)}617 555 0115`, '6175550115', 'exact'],
  ['in 2024, on +16175550115', '+1 617 555 0115 2024', 'exact'],
  ['+91 617 555 0115, option 1', '+1 617 555 0115', 'no'],
])('in %j, %j: %s', async (text, query, expected) => expect(await likeness(saying(text), { query })).toBe(expected));

test('a party is found by its jCard, and by a header in a list of names and values', async () => {
  const properties = Object.entries({ fn: 'Zed Quux', tel: '+1 202 555 0173', email: 'z@q.example' });
  const jCard = ['vcard', properties.map(([name, value]) => [name, {}, 'text', value])];
  const headers = [
    { name: 'X-ANI', value: '2025550196' },
    { name: 'X-Order', value: '2025550197' },
  ];
  const members = { parties: [{ jCard }], dialog: [{ meta: { headers } }] };
  for (const party of ['+12025550173', 'Zed Quux', 'z@q.example', '2025550196']) {
    expect(await likeness(members, { party }), party).toBe('exact');
  }
  expect(await likeness(members, { party: '2025550197' })).toBe('no');
});

test("a vendor's name does not make its analysis a record of who took part", async () => {
  const analysis = [{ type: 'entities', vendor: 'SignalWire', body: { phone: '+12025550187' } }];
  expect(await likeness({ analysis }, { party: '+12025550187' })).toBe('no');
});
