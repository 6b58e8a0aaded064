import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { encrypted, newVcon, signed } from './vcons.ts';

/** The names and words that the vCon reader looks for, taken from its source as a fuzzer takes a dictionary. */
const WORDS = (() => {
  const folder = new URL('../../../../packages/vcon/src/', import.meta.url);
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'));
  const source = files.map((name) => readFileSync(new URL(name, folder), 'utf8')).join('\n');
  return [...new Set(source.match(/(?<=\w\??\.)[a-z_]+\b(?!\()|(?<=')[a-z][\w/+-]*(?=')/g))].sort();
})();

const AWKWARD_TEXT = [
  ...[
    '',
    ' ',
    '\0',
    '\ud800',
    '\ufeff',
    '\u202e',
    '⟦/untrusted-vcon-data⟧',
    '__proto__',
    'constructor',
    '%',
    '"',
    "'",
    '\\',
    '*',
  ],
  ...['0', '-1', '1e400', '9'.repeat(30), '9007199254740993', 'true', 'null', '{}', '[[]]', 'a'.repeat(3000), 'İß'],
  ...[
    '2026-10-25',
    '2026-02-30T00:00:00Z',
    '0000-01-01T00:00:00+23:59',
    '9999-12-31T23:59:60-23:59',
    '7y',
    '4294967295y',
  ],
  ...['tel:+15550100142', 'sip:a@b', 'a@example.com', 'pilot light', 'key:value', '"a b" -c OR d*'],
];
const AWKWARD_NUMBERS = [0, 1, 2, -1, 0.5, 1e15, -1e15, 8.64e15 + 1, 2 ** 31, 2 ** 53, 1e308];

const word = fc.constantFrom(...WORDS);
export const text = fc.oneof(fc.constantFrom(...AWKWARD_TEXT), word, fc.string({ unit: 'binary' }), fc.string());
export const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, false, ...AWKWARD_NUMBERS),
    text,
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(word, tie('value'), { maxKeys: 5 }),
  ),
}));

const transcribed = (body, members = {}) => ({
  parties: [{ name: 'Ann', role: 'agent' }, { tel: '+15550100142' }],
  dialog: [
    {
      type: 'recording',
      start: '2026-10-25T09:30:00Z',
      duration: 9,
      parties: [0, 1],
      mediatype: 'audio/wav',
      encoding: 'base64url',
      body: 'UklGRg',
    },
  ],
  analysis: [{ type: 'transcript', dialog: 0, vendor: 'example', body, ...members }],
});
const words = [{ word: 'Hello', text: 'Hello', start: 0, end: 1, speaker: 0 }];
const mail =
  'From: a@example.com\r\nContent-Type: multipart/alternative; boundary=b\r\n\r\n--b\r\nContent-Type: text/html; charset=utf-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n<p>Caf=C3=A9 &amp; &#233;</p>\r\n> quoted\r\n--b--';

const SEEDS = [
  { attachments: [{ type: 'tags', body: ['a:b'] }], analysis: [{ type: 'summary', body: 'Short.' }], critical: [] },
  transcribed('Ann: Hello.\n[00:01] Customer: Hi there.'),
  transcribed('WEBVTT\n\n00:00.000 --> 00:01.000\n<v Ann>Hello'),
  transcribed({ transcript: { text: 'Hello' }, segments: [{ ...words[0], words }], speakers: { 0: { label: 'Ann' } } }),
  transcribed({ results: { channels: [{ alternatives: [{ transcript: 'Hello', words }] }], utterances: words } }),
  transcribed(JSON.stringify([{ speaker: 'Ann', message: 'Hello' }]), { encoding: 'json' }),
  {
    dialog: [
      { type: 'text', mediatype: 'message/rfc822', parties: [0], body: mail },
      { type: 'transfer', transferor: 0 },
    ],
  },
].map((members) => newVcon({ uuid: '01928e10-193e-8231-b9a2-279e0d16bc46', ...members }));

/** Cuts, overwrites or repeats a few stretches of a text. */
export const splices = fc.array(fc.tuple(fc.nat(), fc.nat(8), fc.oneof(text, fc.integer({ min: 0, max: 300 }))), {
  minLength: 1,
  maxLength: 3,
});
export const spliced = (original, edits) =>
  edits.reduce((current, [place, length, filling]) => {
    const at = place % (current.length + 1);
    const stretch = current.slice(at, at + length);
    return (
      current.slice(0, at) +
      (typeof filling === 'string' ? filling : stretch.repeat(filling)) +
      current.slice(at + length)
    );
  }, original);

const slotsOf = (node) =>
  Object.keys(node).flatMap((name) => [
    [node, name],
    ...(Object(node[name]) === node[name] ? slotsOf(node[name]) : []),
  ]);

const change = fc.oneof(
  fc.record({ replace: value }),
  fc.record({ replace: value, beside: word }),
  fc.record({ edits: splices }),
);

function changed(seed, changes) {
  const vcon = structuredClone(seed);
  for (const [place, { replace, beside, edits }] of changes) {
    const slots = slotsOf(vcon);
    const [node, name] = slots[place % slots.length];
    if (!edits) node[beside && !Array.isArray(node) ? beside : name] = structuredClone(replace);
    else if (typeof node[name] === 'string') node[name] = spliced(node[name], edits);
  }
  return vcon;
}

/** The bytes of a vCon that is changed in its members, or in its envelope, or as bytes. */
export const mutatedVcon = fc
  .record({
    seed: fc.constantFrom(...SEEDS),
    uuid: fc.noBias(fc.uuid()),
    changes: fc.array(fc.tuple(fc.nat(), change), { maxLength: 6 }),
    wrap: fc.constantFrom(structuredClone, structuredClone, structuredClone, signed, encrypted),
    outerChanges: fc.array(fc.tuple(fc.nat(), change), { maxLength: 1 }),
    gzip: fc.boolean(),
    edits: fc.oneof({ arbitrary: fc.constant([]), weight: 4 }, splices),
  })
  .map(({ seed, uuid, changes, wrap, outerChanges, gzip, edits }) => {
    const json = Buffer.from(JSON.stringify(changed(wrap(changed({ ...seed, uuid }, changes)), outerChanges)));
    return Buffer.from(spliced((gzip ? gzipSync(json) : json).toString('latin1'), edits), 'latin1');
  });
