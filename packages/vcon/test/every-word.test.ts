import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conversationTerms, gapFor, matchConversation, parseQuery, queryTerms } from '../src/index.ts';
import { bytesOf, conversationOf, signed, UUID } from './support.ts';

// Each shape below takes `t`, which gives a run of words that occur nowhere else in the vCon. So a word that is found
// was found in its own field, and a field that the reader drops cannot hide behind another.

const base64 = (value) => bytesOf(value).toString('base64');
const mail = (headers, body) => `${headers.join('\r\n')}\r\n\r\n${body}\r\n`;

const TEXTS = {
  plain: (t) => ({ body: t() }),
  lines: (t) => ({ body: `${t()}\r\n\r\n${t()}` }),
  script: (t) => ({ body: `Agent: ${t()}\n${t()}: ${t()}\n[0:04] Customer: ${t()}` }),
  reply: (t) => ({ body: `${t()}\nOn Monday, ${t()} wrote:\n> ${t()}\n-- \n${t()}` }),
  html: (t) => ({
    mediatype: 'text/html',
    body: `<p>${t()}<br>${t()}</p><blockquote>${t()}</blockquote><td>${t()}</td>`,
  }),
  vtt: (t) => ({ body: `WEBVTT\n\nNOTE ${t()}\n\n00:01.000 --> 00:02.000\n<v ${t()}>${t()}\n${t()}\n` }),
  srt: (t) => ({
    body: `1\n00:00:01,000 --> 00:00:02,000\n${t()}\n\n2\n00:00:03,000 --> 00:00:04,000\n<i>${t()}</i>\n`,
  }),
  ass: (t) => ({
    body: `[Script Info]\n\n[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,${t()}\\N${t()}`,
  }),
  mail: (t) => ({
    mediatype: 'message/rfc822',
    body: mail(
      [
        `From: =?UTF-8?B?${base64(t())}?= <a@example.com>`,
        `Subject: =?UTF-8?B?${base64(t())}?=`,
        'Content-Type: text/plain; charset=utf-8',
        'Content-Transfer-Encoding: base64',
      ],
      base64(t()),
    ),
  }),
  multipart: (t) => ({
    mediatype: 'multipart/mixed; boundary=b',
    body: `${[
      mail(['Content-Type: text/plain; charset=utf-8'], t()),
      mail(['Content-Type: text/html; charset=utf-8'], `<b>${t()}</b>`),
      mail(['Content-Type: text/csv; charset=utf-8', 'Content-Disposition: attachment'], t()),
    ]
      .map((part) => `--b\r\n${part}`)
      .join('')}--b--`,
  }),
  utf16: (t) => ({
    mediatype: 'text/plain; charset=utf-16le',
    encoding: 'base64url',
    body: Buffer.from(t(), 'utf16le').toString('base64url'),
  }),
};

const VALUES = {
  rows: (t) => [{ speaker: t(), message: t(), note: t() }, { agent: t() }, t(), [{ sender: 'Agent', text: t() }]],
  parts: (t) => [
    {
      role: 'assistant',
      content: [
        { type: 'text', text: t() },
        { type: 'tool_use', input: { query: t() } },
      ],
    },
  ],
  whisper: (t) => ({ text: t(), segments: [{ start: 0, end: 1, text: t(), words: [{ word: t() }] }] }),
  wtf: (t) => ({
    transcript: { text: t() },
    segments: [{ start: 0, text: t(), speaker: 0 }],
    speakers: { 0: { label: t() } },
  }),
  deepgram: (t) => ({
    results: {
      channels: [
        { alternatives: [{ transcript: t(), words: [{ word: t(), start: 0, speaker: 0 }] }, { transcript: t() }] },
      ],
      summary: { short: t() },
    },
  }),
  aws: (t) => ({
    results: {
      transcripts: [{ transcript: t() }],
      items: [{ type: 'pronunciation', start_time: '0.1', alternatives: [{ content: t() }] }],
    },
  }),
  azure: (t) => ({
    combinedRecognizedPhrases: [{ display: t() }],
    recognizedPhrases: [{ offset: 'PT1S', nBest: [{ display: t(), lexical: t() }] }],
  }),
  google: (t) => ({ results: [{ alternatives: [{ transcript: t() }, { transcript: t() }], channelTag: 1 }] }),
  assembly: (t) => ({
    text: t(),
    utterances: [{ speaker: 'A', start: 1500, text: t() }],
    chapters: [{ headline: t() }],
  }),
  basis: (t) => ({ lawful_basis: t(), purpose_grants: [{ purpose: t(), granted: false, conditions: [t()] }] }),
  unknown: (t) => ({ job: { outputs: [{ spoken: { phrase: t() } }, t()] }, nested: JSON.stringify({ deeper: t() }) }),
};

const ENCODINGS = [
  (body) => ({ body }),
  (body) => ({ encoding: 'json', body: typeof body === 'string' ? body : JSON.stringify(body) }),
  (body) => ({ encoding: 'base64url', body: bytesOf(body).toString('base64url') }),
  (body) => ({ body: `data:text/plain;base64,${base64(body)}` }),
];

/** Content whose words may be out of reach. Then the vCon must be counted. */
const OPAQUE = [
  (t) => ({ url: `https://media.example/${base64(t())}` }),
  (t) => ({
    mediatype: 'application/pdf',
    encoding: 'base64url',
    body: Buffer.concat([Buffer.from('%PDF-1.7\n'), gzipSync(t())]).toString('base64url'),
  }),
  (t) => ({ encoding: 'base64url', body: gzipSync(t()).toString('base64url') }),
  (t) => ({
    mediatype: 'text/plain; charset=x-unknown',
    encoding: 'base64url',
    body: Buffer.from(bytesOf(t()).map((byte) => byte ^ 0x80)).toString('base64url'),
  }),
];

const encoded = fc.tuple(fc.constantFrom(...Object.keys(TEXTS), ...Object.keys(VALUES)), fc.nat(ENCODINGS.length - 1));
const entry = (...kinds) =>
  fc.record({
    kind: fc.constantFrom(...kinds),
    content: fc.oneof({ arbitrary: encoded, weight: 12 }, { arbitrary: fc.nat(OPAQUE.length - 1), weight: 1 }),
    dialog: fc.option(fc.nat(2), { nil: undefined }),
    party: fc.option(fc.nat(1), { nil: undefined }),
  });
const entries = (...kinds) => fc.array(entry(...kinds), { maxLength: 3 });

const plans = fc.record({
  stem: fc.constantFrom('word', 'größe', 'слово', 'كلمة', 'x'.repeat(70)),
  dialog: entries('text', 'text', 'email', 'recording', 'incomplete'),
  analysis: entries('transcript', 'transcript', 'transcript-redacted', 'wtf_transcription', 'summary', 'sentiment'),
  attachments: entries('transcript', 'note', 'lawful_basis', 'tags'),
  form: fc.constantFrom('plain', 'plain', 'gzip', 'signed'),
});

function build(plan) {
  const words = [];
  const textIn =
    (place, mayBeUnread = false) =>
    () =>
      Array.from({ length: 2 }, () => {
        const word = `${plan.stem}${words.length}z`;
        words.push({ word, place, mayBeUnread });
        return word;
      }).join(' ');
  const listOf = (list, member) =>
    plan[list].map(({ kind, content, dialog, party }, index) => {
      const place = `${list}[${index}]`;
      const t = textIn(place);
      const beside = { [member]: kind, dialog, party, originator: party, filename: t(), meta: { remark: t() } };
      // A recording's sound is not text, and is counted apart.
      if (kind === 'recording') return { ...beside, url: 'https://media.example/a.wav', campaign: t() };
      if (typeof content === 'number') return { ...beside, ...OPAQUE[content](textIn(place, true)) };
      const [shape, encoding] = content;
      const written = TEXTS[shape]?.(t) ?? { body: VALUES[shape](t) };
      return { ...beside, ...written, ...(!written.encoding && ENCODINGS[encoding](written.body)) };
    });
  const t = textIn('top level');
  const vcon = {
    uuid: UUID,
    subject: t(),
    tags: { [t()]: t(), list: [t(), { inner: t() }] },
    meta: { remark: t() },
    parties: [
      { name: t(), role: t(), org: t(), civicaddress: { a3: t() } },
      { mailto: t(), meta: { title: t() } },
    ],
    sessions: [{ start: '2026-10-01T09:00:00Z', campaign: t() }],
    events: [{ reason: t() }],
    dialog: listOf('dialog', 'type'),
    analysis: listOf('analysis', 'type'),
    attachments: listOf('attachments', 'purpose'),
  };
  return { words, sent: { plain: vcon, gzip: gzipSync(bytesOf(vcon)), signed: signed(vcon) }[plan.form] };
}

test('every word of every field is found by a search, or its vCon is counted as unreadable', async () => {
  const totals = { found: 0, counted: 0 };
  const property = fc.asyncProperty(plans, async (plan) => {
    const { words, sent } = build(plan);
    const conversation = await conversationOf(sent);
    const terms = conversationTerms(conversation);
    const lost = words.filter(({ word, mayBeUnread }) => {
      const query = parseQuery({ query: word });
      const isFound = matchConversation(conversation, query) !== undefined;
      const isCounted = !isFound && mayBeUnread && gapFor(conversation, query) === 'partly_read';
      totals.found += Number(isFound);
      totals.counted += Number(isCounted);
      const passesIndex = queryTerms(query).some((list) => list.every((term) => terms.has(term)));
      return !((isFound || isCounted) && passesIndex);
    });
    expect(lost).toEqual([]);
  });
  await fc.assert(property, { seed: 15, numRuns: 150 });
  expect(totals.counted).toBeGreaterThan(20);
  expect(totals.found).toBeGreaterThan(5000);
});
