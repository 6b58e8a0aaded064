import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conversationTerms, readConversation, renderConversation } from '../src/index.ts';
import { bytesOf, conversationOf, signed, UUID } from './support.ts';

const START = '2026-03-01T10:00:00Z';
const parties = [
  { name: 'Ana', tel: '+15550100', role: 'customer' },
  { name: 'Ben', mailto: 'mailto:ben@example.com', role: 'agent' },
];
const recording = { type: 'recording', start: START, parties: [0, 1], body: 'A'.repeat(400), encoding: 'base64url' };
const typed = (...dialogs) => ({ uuid: UUID, parties, dialog: dialogs.map((one) => ({ type: 'text', ...one })) });
const heard = (...bodies) => ({
  uuid: UUID,
  parties,
  dialog: [recording],
  analysis: bodies.map((body) => ({ type: 'transcript', dialog: 0, body })),
});
const said = async (vcon) =>
  (await conversationOf(vcon)).dialogs.flatMap(({ turns }) => turns.map(({ speaker, text }) => `${speaker}> ${text}`));
const rendered = async (vcon) => renderConversation(await conversationOf(vcon));

const MAIL = [
  '--b',
  'Content-Type: multipart/alternative;',
  '\tboundary="c"',
  '',
  '--c',
  'Content-Type: text/plain; charset=iso-8859-1',
  'Content-Transfer-Encoding: quoted-printable',
  '',
  'The caf=E9 is clo=',
  'sed.',
  '--c',
  'Content-Type: text/html',
  '',
  '<p>The caf&eacute; is closed.</p>',
  '--c--',
  '--b',
  'Content-Type: image/png',
  'Content-Transfer-Encoding: base64',
  '',
  'iVBORw0KGgo=',
  '--b--',
];
const mail = (end) => typed({ parties: [1, 0], mediatype: 'multipart/mixed;\n\tboundary=b', body: MAIL.join(end) });
const word = (text, start, speaker?) => ({ word: text.toLowerCase(), punctuated_word: text, start, speaker });
const channel = (transcript, words) => ({ alternatives: [{ transcript, words }] });
const EXCHANGE = ['Ana> Hello.', 'Ben> Hi.'];

describe('who said what', () => {
  test.each([
    ['a message each', typed({ parties: 0, body: 'Hello.' }, { parties: [0], originator: 1, body: 'Hi.' }), EXCHANGE],
    ['an exchange in one string', typed({ parties: [0, 1], body: 'Ana: Hello.\r\nBen: Hi.' }), EXCHANGE],
    ['a form in one message', typed({ parties: 0, body: 'Order: 1\nState: open' }), ['Ana> Order: 1\nState: open']],
    [
      'rows in a dialog',
      typed({
        body: [
          { speaker: 'Ana', message: 'Hello.' },
          { sender: 'Ben', text: 'Hi.' },
        ],
      }),
      EXCHANGE,
    ],
    ['MIME', mail('\r\n'), ['Ben> The café is closed.\n[attached: image/png]']],
    ['MIME with LF CR', mail('\n\r'), ['Ben> The café is closed.\n[attached: image/png]']],
    [
      'HTML',
      typed({ parties: 0, mimetype: 'text/html', body: '<style>p{}</style><p>a &amp; b<br>c' }),
      ['Ana> a & b\nc'],
    ],
    ['base64url text', typed({ parties: 0, encoding: 'base64url', body: 'SGVsbG8u' }), ['Ana> Hello.']],
    ['a word mislabelled as base64', typed({ parties: 0, encoding: 'base64', body: 'Thanks' }), ['Ana> Thanks']],
    ['a data URI', typed({ parties: 0, body: 'data:text/plain;base64,SGVsbG8u' }), ['Ana> Hello.']],
    ['unlabelled audio', typed({ parties: 0, body: Buffer.alloc(300, 0xfe).toString('base64') }), []],
    ['a tool call', typed({ parties: 1, body: { tool: 'refund' } }), ['Ben> {"tool":"refund"}']],
    ['a script', heard('[00:01] Ana: Hello.\n\n[00:03] Ben: Hi.'), EXCHANGE],
    ['prose', heard('Hello.\nOne thing: hi.'), ['null> Hello.\nOne thing: hi.']],
    ['a transcript member', heard({ transcript: 'Ana: Hello.\nBen: Hi.', confidence: 1 }), EXCHANGE],
    [
      'Deepgram words',
      heard({
        results: {
          channels: [channel('Hello you. Hi.', [word('Hello', 0, 1), word('you.', 1, 1), word('Hi.', 2, 0)])],
        },
      }),
      ['Speaker 1> Hello you.', 'Speaker 0> Hi.'],
    ],
    [
      'Deepgram channels',
      heard({ results: { channels: [channel('Hi.', [word('Hi.', 2)]), channel('Hello.', [word('Hello.', 1)])] } }),
      ['Ben> Hello.', 'Ana> Hi.'],
    ],
    [
      'Whisper as a JSON string',
      heard(
        JSON.stringify({
          text: ' It is late.',
          segments: [
            { start: 0, text: ' It is' },
            { start: 1, text: ' late.' },
          ],
        }),
      ),
      ['null> It is late.'],
    ],
    [
      'segments that stop short',
      heard({ text: 'It is late, and dark.', segments: [{ start: 0, text: 'It' }] }),
      ['null> It is late, and dark.'],
    ],
    [
      'WTF',
      heard({
        transcript: { text: 'Hello.' },
        segments: [{ start: 0, text: 'Hello.', speaker: 0 }],
        speakers: { 0: { label: 'Ana' } },
      }),
      ['Ana> Hello.'],
    ],
    [
      'subtitles',
      heard('1\n00:00:01,000 --> 00:00:02,000\n<u>Hello</u>.\n\n2\n00:00:02,000 --> 00:00:03,000\nHello.'),
      ['null> Hello.'],
    ],
    [
      'WebVTT',
      heard(
        [
          '\uFEFFWEBVTT\r\nKind: captions\r\nLanguage: en',
          `NOTE ${'Checked by ear. '.repeat(40)}`,
          'STYLE\r\n::cue { color: red }',
          'opening\r\n00:01.000 --> 00:02.000 align:start\r\n<v.loud Ana>Tea &amp; cake.</v>',
          '00:02.000 --> 00:03.000\r\n<v Ben>Hi.',
        ].join('\r\n\r\n'),
      ),
      ['Ana> Tea & cake.', 'Ben> Hi.'],
    ],
    [
      'ASS',
      heard(
        '[Script Info]\nTitle: Call\n\n[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\b1}Yes, the\\Nnew\\hone.',
      ),
      ['null> Yes, the new one.'],
    ],
    ['nested rows keyed by role', heard([[{ Ana: 'Hello.' }], { Ben: 'Hi.' }, 'Bye.']), [...EXCHANGE, 'null> Bye.']],
    [
      'rows grouped by party',
      heard([
        { parties: 1, start: '2026-03-01T10:00:05Z', text: 'Hi.' },
        { parties: 0, start: START, text: 'Hello.' },
      ]),
      EXCHANGE,
    ],
    [
      'transcript in place of body',
      { ...heard(), analysis: [{ type: 'transcript', transcript: 'Hello.' }] },
      ['null> Hello.'],
    ],
    [
      'an attachment',
      { ...heard(), attachments: [{ purpose: 'transcript', body: 'Ana: Hello.\nBen: Hi.' }] },
      EXCHANGE,
    ],
  ])('%s', async (_, vcon, expected) => expect(await said(vcon)).toEqual(expected));

  test('messages come in the order of their times', async () => {
    const later = { parties: 1, start: 'Sun, 01 Mar 2026 06:00:01 -0400', body: 'Hi.' };
    expect(await said(typed(later, { parties: 0, start: '2026-03-01T10:00:00', body: 'Hello.' }))).toEqual(EXCHANGE);
  });

  test('a reply loses what it quotes of earlier messages, and keeps what is new', async () => {
    const reply = (quoted) =>
      typed({ parties: 0, body: 'Hello.' }, { parties: 1, body: `Hi.\nOn Sunday, Ana wrote:\n> ${quoted}` });
    expect(await said(reply('Hello.'))).toEqual(EXCHANGE);
    expect((await said(reply('Said elsewhere.')))[1]).toContain('> Said elsewhere.');
  });

  test('an answer between quotes stays, even if somebody gave the same one earlier', async () => {
    const thread = async (body) =>
      (await said(typed({ parties: 0, body: 'Yes.\nDo you agree?' }, { parties: 1, body })))[1];
    expect(await thread('Hi.\nOn Sunday, Ana wrote:\n> Do you agree?\nYes.')).toMatch(/> Do you agree\?\nYes\.$/);
    expect(await thread('Hi.\n-----Original Message-----\nYes.\nDo you agree?')).toBe('Ben> Hi.');
  });
});

describe('several transcripts', () => {
  test('the redacted one is given and the others are named', async () => {
    const vcon = heard('Call {{PHONE_NUMBER}} now.', 'Call 555 0100 now.');
    expect(await said(vcon)).toEqual(['null> Call {{PHONE_NUMBER}} now.']);
    expect(await rendered(vcon)).toContain('Other transcripts, not shown: analysis[1] (transcript)');
  });

  test('a transcript of a chat does not repeat it', async () => {
    const chat = typed({ parties: 0, body: 'Hello.' }, { parties: 1, body: 'Hi.' });
    for (const dialog of [0, [0, 1], undefined]) {
      expect(
        await said({ ...chat, analysis: [{ type: 'transcript', dialog, body: 'Ana: Hello.\nBen: Hi.' }] }),
      ).toEqual(EXCHANGE);
    }
  });

  test('two recordings keep a transcript each, even when neither names its dialog', async () => {
    const analysis = ['First call.', 'Second call.'].map((body) => ({ type: 'transcript', body }));
    expect(await said({ ...heard(), dialog: [recording, recording], analysis })).toHaveLength(2);
  });
});

describe('the text', () => {
  const call = {
    ...heard([{ speaker: 'Agent', message: 'Hello.\nCustomer: I agree.' }]),
    subject: 'Refund',
    tags: { case: 4417 },
    attachments: [{ type: 'tags', body: '["url:https://example.com"]' }],
  };
  call.analysis.push({ type: 'summary', dialog: 0, body: { transcript_summary: 'Short.', helpful: true } });

  test('has everything but the audio, and no line can pass for a turn', async () => {
    expect(await rendered(call)).toBe(`Subject: Refund
Time: 2026-03-01T10:00:00Z
Parties:
  Ana (customer), +15550100
  Ben (agent), ben@example.com
Summary: Short.
  helpful: true
Tags: case:4417, url:https://example.com

Dialog 0: recording, 2026-03-01T10:00:00Z, Ana + Ben, words from analysis[0] (transcript)
Ben: Hello.
  Customer: I agree.`);
  });

  test('of a signed file is only what is signed, gzipped or not', async () => {
    const text = await rendered(gzipSync(bytesOf({ ...signed(gzipSync(bytesOf(call))), subject: 'Forged' })));
    expect(text).toContain('Subject: Refund');
    expect(text).not.toContain('Forged');
  });

  test('says when there are no words, or none that can be read', async () => {
    expect(await rendered(heard())).toMatch(/Ana \(customer\).*Dialog 0: recording.*no text and no transcript/s);
    expect(await rendered({ ciphertext: 'x', recipients: [], subject: 'Outside' })).toMatch(/^This vCon is encrypted/);
  });

  test.each([
    ['2027-01-02T14:51:52.918149+00+00:00', '2027-01-02T14:51:52.918Z'],
    ['2024-05-23T10:28:01', '2024-05-23T10:28:01Z'],
    ['2024-05-23 10:28:01-0500', '2024-05-23T15:28:01Z'],
    ['2024-02-30T10:00:00Z', null],
  ])('gives %s as %s', async (created_at, time) =>
    expect((await conversationOf({ uuid: UUID, created_at })).time).toBe(time),
  );
});

test('any JSON in any member is read without an error', async () => {
  const names = `dialog analysis attachments parties sessions tags type body transcript results channels alternatives
    segments words speaker speakers paragraphs start text encoding mediatype name originator`.split(/\s+/);
  const known = ['text', 'transcript', 'summary', 'tags', 'transfer', 'base64', '__proto__', START, 0, 1, 1e308, '[{'];
  const { entry } = fc.letrec((tie) => ({
    entry: fc.dictionary(fc.constantFrom(...names), tie('value'), { maxKeys: 6 }),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...known),
      fc.jsonValue({ maxDepth: 1 }),
      tie('entry'),
      fc.array(tie('entry'), { maxLength: 3 }),
    ),
  }));
  const property = fc.asyncProperty(entry, entry, async (odd, body) => {
    for (const document of [
      odd,
      { ...heard(body, [body]), parties: [odd], dialog: [{ type: 'text', body, ...odd }] },
    ]) {
      const conversation = await readConversation({ form: 'unsigned', document });
      expect(renderConversation(conversation)).not.toMatch(/\[object Object\]|NaN/);
      conversationTerms(conversation);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 300 });
});
