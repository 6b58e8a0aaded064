import { describe, expect, test } from 'vitest';
import { textsOf } from '../src/conversation/texts.ts';
import { maskedView, openVcon } from '../src/index.ts';
import { call, chat, recording, START, textOf, turnsOf } from './calls.ts';
import { bytesOf, conversationOf, signed, UUID } from './support.ts';

const base64 = (...given) => ({ encoding: 'base64url', body: Buffer.from(...given).toString('base64url') });
const wordsOf = async (message) => (await conversationOf(chat({ parties: 0, ...message }))).dialogs[0].turns[0]?.text;
const unreadOf = async (vcon) => (await conversationOf(vcon)).unread.map(({ source, reason }) => `${source} ${reason}`);
const searched = async (vcon) => textsOf(await conversationOf(vcon)).join('\n');

test.each([
  ['windows-1252', [0x93, 0x35, 0x80, 0x94], '“5€”'],
  ['"ISO-8859-15"', [0x35, 0xa4], '5€'],
  ['Shift_JIS', [0x89, 0xf0, 0x96, 0xf1], '解約'],
  ['koi8-r', [0xce, 0xc5, 0xd4], 'нет'],
  ['utf-16', [0xfe, 0xff, 0, 0x4e, 0, 0xf6], 'Nö'],
])('text in %s is decoded', async (charset, bytes, text) => {
  expect(await wordsOf({ mediatype: `text/plain; charset=${charset}`, ...base64(bytes) })).toBe(text);
});

test('a long token is text, with or without an encoding', async () => {
  const token = `N${'O'.repeat(1000)}`;
  expect(await wordsOf({ encoding: 'none', body: token })).toBe(token);
  expect(await wordsOf({ mediatype: 'text/plain', body: token })).toBe(token);
  expect(await wordsOf({ body: `Here: ${token}` })).toBe(`Here: ${token}`);
});

test.each([
  ['an unknown charset', { mediatype: 'text/plain; charset=x-odd', ...base64('Hello there') }, 'undecodable'],
  ['an unnamed charset', { mediatype: 'text/plain', ...base64('Grüße aus Köln', 'latin1') }, 'undecodable'],
  ['a PDF', { mediatype: 'application/pdf', ...base64('%PDF-1.7') }, 'binary'],
  ['a file inside JSON', { body: { scan: 'QUJD'.repeat(2000) } }, 'binary'],
  ['a link', { url: 'https://a.example/1.txt' }, 'linked'],
])('%s is reported as not read, wherever it is', async (_, entry, reason) => {
  const analysis = ['transcript', 'summary', 'report'].map((type) => ({ type, ...entry }));
  const unread = await unreadOf({ ...chat({ parties: 0, ...entry }), analysis, attachments: [entry] });
  const places = ['dialog[0]', 'analysis[0]', 'analysis[1]', 'analysis[2]', 'attachments[0]'];
  expect(unread.map((line) => line.replace(/ .* /, ' '))).toEqual(places.map((place) => `${place} ${reason}`));
});

describe('mail', () => {
  const mail = (...lines) => ({ mediatype: 'message/rfc822', body: lines.join('\r\n') });

  test('keeps its subject, its sender and the text of its attachments', async () => {
    const message = mail(
      'From: =?utf-8?q?B=C3=A9n?= <ben@example.com>',
      'Subject: =?iso-8859-1?q?K=FCndigung?=',
      'Content-Type: multipart/mixed; boundary=b',
      '',
      '--b',
      'Content-Type: text/html; charset=windows-1252',
      'Content-Transfer-Encoding: quoted-printable',
      '',
      '<!-- a > b --><p>Pay 5=80 <a href=3D"https://pay.example/7">here</a></p>',
      '--b',
      'Content-Type: text/csv',
      'Content-Disposition: attachment; filename=order.csv',
      '',
      'kettle,1',
      '--b',
      'Content-Type: application/pdf',
      '',
      '%PDF',
      '--b--',
    );
    const expected =
      'Subject: Kündigung\nPay 5€ here (https://pay.example/7)\n[attached: order.csv, text/csv]\nkettle,1';
    for (const vcon of [chat(message), chat({ ...message, ...base64(message.body) })]) {
      expect(await turnsOf(vcon)).toEqual([`Ben Okafor> ${expected}\n[attached: application/pdf]`]);
      expect(await unreadOf(vcon)).toEqual(['dialog[0] binary']);
      expect(await searched(vcon)).toContain('Bén');
    }
  });

  test('that its producer has decoded is not decoded again', async () => {
    expect(await wordsOf(mail('Content-Type: text/plain; charset=iso-8859-1', '', 'Grüße'))).toBe('Grüße');
  });

  test.each(['message/rfc822', 'multipart/mixed', 'multipart/mixed; boundary=b'])(
    'mislabelled as %s is kept',
    async (mediatype) => {
      expect(await wordsOf({ mediatype, body: 'Just words.\n\nAnd more.' })).toBe('Just words.\nAnd more.');
    },
  );

  test('with no boundary in its media type is still taken apart', async () => {
    expect(
      await wordsOf({ mediatype: 'multipart/mixed', body: '--x1\nContent-Transfer-Encoding: base64\n\nSGku\n--x1--' }),
    ).toBe('Hi.');
  });

  test('an answered, altered or HTML quotation stays, and a cut one is still searched', async () => {
    const thread = (reply) => chat({ parties: 0, body: 'Refund?\nKeep it?' }, { parties: 1, ...reply });
    const answer = async (reply) => (await turnsOf(thread(reply)))[1];
    const html = '<blockquote>Refund?</blockquote>Yes.<blockquote>Keep it?</blockquote>No.';
    expect(await answer({ mediatype: 'text/html', body: html })).toBe('Ben Okafor> > Refund?\nYes.\n> Keep it?\nNo.');
    expect(await answer({ body: 'Yes.\n> Refund?\n> Sell it?' })).toBe('Ben Okafor> Yes.\n> Refund?\n> Sell it?');
    const cut = { body: 'Yes.\nOn Sunday, Ana wrote:\n> Refund?' };
    expect(await answer(cut)).toBe('Ben Okafor> Yes.');
    expect(await searched(thread(cut))).toContain('Sunday');
  });
});

test('analyses, attachments, and the fields of parties and dialogs are shown and searched', async () => {
  const vcon = {
    ...chat({ parties: 0, body: 'Hi.', skill: 'boilers', meta: { queue: 'nightshift' } }),
    parties: [{ name: 'Ana', org: 'Zorblax', civicaddress: { a3: 'Porto' } }],
    analysis: [
      { type: 'risk', body: '{"flags":["churn","legal"],"note":"one\\ntwo"}' },
      { type: 'mood', label: 'livid' },
    ],
    attachments: [{ purpose: 'note', filename: 'memo.txt', ...base64('Ring the ombudsman.') }],
    meta: { case: 'kettlegate' },
    sessions: [{ campaign: 'springfling' }],
  };
  const shown = ['boilers', 'Zorblax', 'Porto', 'flags: churn, legal', 'livid', 'ombudsman'];
  for (const word of shown) expect(await textOf(vcon)).toContain(word);
  for (const word of [...shown, 'one\ntwo', 'nightshift', 'memo.txt', 'kettlegate', 'springfling'])
    expect(await searched(vcon)).toContain(word);
});

test.each([
  [{ redacted: {}, group: [], appended: null }, []],
  [{ redacted: { uuid: UUID, type: 'PII' } }, [`Redacted: this is a redacted copy of vCon ${UUID} (PII)`]],
  [{ redacted: ['/parties/0/tel'] }, ['Redacted: this is a redacted copy of another vCon']],
  [{ redacted_from: { uuid: UUID }, amended_from: { uuid: UUID } }, ['Redacted', 'Amended']],
  [{ appended: { uuid: UUID } }, ['Amended']],
])('%j is told as %j', async (members, lines) => {
  const vcon = { ...chat(), ...members };
  const told = (await textOf(vcon)).match(/^(?:Redacted|Amended|Grouped):.*/gm) ?? [];
  expect(told).toEqual(lines.map((line) => expect.stringContaining(line)));
  expect(maskedView(openVcon(bytesOf(vcon))).origins ?? []).toHaveLength(lines.length);
});

test.each([
  ['2020-01-01T00:00:00Z', 'expired 2020-01-01T00:00:00Z'],
  ['2999-01-01T01:00:00+01:00', 'expires 2999-01-01T00:00:00Z'],
  ['after 1', 'expires after 1'],
  [null, 'no expiry given'],
])('a lawful basis that ends at %s says what it grants and refuses', async (expiration, ending) => {
  const purpose_grants = [
    { purpose: 'recording', granted: true, conditions: ['EU only'] },
    { purpose: 'analysis', granted: 'false' },
    { purpose: 'training' },
  ];
  const body = JSON.stringify({ lawful_basis: 'consent', expiration, purpose_grants });
  expect(await textOf({ ...chat(), attachments: [{ type: 'lawful_basis', party: 0, body }] })).toContain(
    `Lawful basis for Ana Silva: consent; granted for recording (EU only); refused for analysis; not stated for training; ${ending}\n`,
  );
});

describe('a 60 s call', () => {
  const set = { type: 'recording-set', start: START, duration: 60 };
  const half = (start, more = {}) => ({ ...recording, start: `2026-03-01T10:00:${start}Z`, duration: 30, ...more });
  const leg = { ...recording, duration: 60 };
  test.each([
    ['whose set names its recordings', { dialog: [{ ...set, recordings: [1, 2] }, half('00'), half('30')] }],
    [
      'whose recordings name their set',
      { dialog: [set, half('00', { recording_set: 0 }), half('30', { recording_set: 0 })] },
    ],
    ['whose set has no length', { dialog: [{ type: 'recording-set', recordings: [1, 2] }, leg, leg] }],
    ['in a session', { dialog: [leg, leg], sessions: [{ duration: 60, dialog: [0, 1] }] }],
  ])('%s lasts 60 s', async (_, members) => {
    const vcon = { ...call(), ...members };
    expect([(await conversationOf(vcon)).seconds, maskedView(openVcon(bytesOf(vcon))).seconds]).toEqual([60, 60]);
  });
});

test.each([
  ['<p title="a > b">1 < 2 &amp; <s>100</s> 50</p>', '1 < 2 & [struck out: 100] 50'],
  [
    '<script>if (a<b) x("</p><style>")</script>Hi <a href=https://a.example?x&amp;y>there</a>',
    'Hi there (https://a.example?x&y)',
  ],
  ['Write to <ana@example.com> today', 'Write to <ana@example.com> today'],
])('the HTML %j reads %j', async (body, text) => {
  expect(await turnsOf(chat({ mediatype: 'text/html', body }))).toEqual([`> ${text}`]);
});

test('a mail shows what only its HTML part says', async () => {
  const part = (type, text) => `--b\nContent-Type: text/${type}\n\n${text}\n`;
  const body = `${part('plain', 'Hello Ben')}${part('html', '<p>Hello, <b>Ben</b></p><p>I resign.</p>')}--b--`;
  expect(await turnsOf(chat({ mediatype: 'multipart/alternative; boundary=b', body }))).toEqual([
    '> Hello Ben\n[only in the HTML version]\nI resign.',
  ]);
});

test('a question that is picked out below its answer stays', async () => {
  const vcon = chat({ parties: 0, body: 'Refund?\nKeep it?' }, { parties: 1, body: 'No.\n> Keep it?' });
  expect((await turnsOf(vcon))[1]).toBe('Ben Okafor> No.\n> Keep it?');
});

test('a revoked lawful basis grants nothing', async () => {
  const body = { lawful_basis: 'consent', status: 'revoked', purpose_grants: [{ purpose: 'analysis', granted: true }] };
  const text = await textOf({ ...chat(), attachments: [{ purpose: 'lawful_basis', body }] });
  expect(text).toContain('Lawful basis: consent (revoked); refused for analysis');
});

test('entries added beside a signed payload are named as unread, and a plain copy is not', async () => {
  const vcon = chat({ parties: 0, body: 'Hi.' });
  const unreadOf = async (more) => (await conversationOf({ ...vcon, ...signed(vcon), ...more })).unread;
  expect(await unreadOf({})).toEqual([]);
  expect(await unreadOf({ analysis: [{ body: 'Later.' }] })).toEqual([{ source: 'analysis', reason: 'unsigned' }]);
});
