import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bytesOf, check, signed, UUID, verdict } from './support.ts';

const plain = { uuid: UUID };
const withMember = (json) => `{"uuid":"${UUID}","x":${json}}`;
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const gzip = (value) => gzipSync(bytesOf(value));
const jwe = { ciphertext: 'AA', recipients: [], unprotected: plain };

describe('forms', () => {
  test.each([
    ['a vCon with only a uuid', plain, 'unsigned'],
    ['an upper-case uuid', { uuid: UUID.toUpperCase() }, 'unsigned'],
    ['a byte order mark and CRLF', `\uFEFF{\r\n"uuid": "${UUID}"\r\n}\r\n`, 'unsigned'],
    ['64 levels', withMember(nested(63)), 'unsigned'],
    ['two gzip members', Buffer.concat([gzip('{"uuid":'), gzip(`"${UUID}"}`)]), 'unsigned'],
    ['a general JWS', signed(plain, { header: { uuid: UUID.toUpperCase() } }), 'signed'],
    ['a flattened JWS', { payload: signed(plain).payload, signature: 'c2ln' }, 'signed'],
    ['a gzipped payload, signed twice', signed(signed(gzip(plain))), 'signed'],
    ['a general JWE', jwe, 'encrypted'],
    ['a flattened JWE', { ciphertext: 'AA', iv: 'AA', unprotected: plain }, 'encrypted'],
  ])('keeps %s', (_, value, form) => {
    expect(check(value)).toMatchObject({ uuid: UUID, form });
  });

  test('of plain members beside a signature, only the signed ones are read', () => {
    const { document } = check({ subject: 'forged', ...signed({ ...plain, subject: 'signed' }) });
    expect(document.subject).toBe('signed');
  });
});

test.each([
  ['bad-gzip', 'cut short', gzip(plain).subarray(0, -3)],
  ['bad-gzip', 'trailing bytes', Buffer.concat([gzip(plain), Buffer.from('x')])],
  ['bad-gzip', 'trailing zeros', Buffer.concat([gzip(plain), Buffer.alloc(4)])],
  ['too-large', 'a gzip bomb', gzip(withMember(`"${'a'.repeat(2 ** 21)}"`))],
  ['too-large', 'millions of values', withMember(`[${'0,'.repeat(5e6)}0]`)],
  ['not-json', 'nothing', ''],
  ['not-json', 'a list', [plain]],
  ['not-json', 'two objects', '{}{}'],
  ['not-json', 'UTF-16', Buffer.from(`\uFEFF${JSON.stringify(plain)}`, 'utf16le')],
  ['not-json', 'Latin-1', Buffer.from(withMember('"é"'), 'latin1')],
  ['not-json', 'a number beyond a double', withMember('1e400')],
  ['not-json', 'a lone surrogate', withMember('"\\ud83d"')],
  ['not-json', 'bad syntax before a repeat', '{"a":x,"a":2}'],
  ['not-json', 'bad syntax before deep nesting', `{"a":1 ${nested(70)}}`],
  ['duplicate-member', 'a repeat before bad syntax', '{"a":1,"a":x'],
  ['duplicate-member', 'an escaped repeat', withMember('[{"a":1,"\\u0061":2}]')],
  ['duplicate-member', 'a repeat before deep nesting', `{"a":1,"a":${nested(70)}}`],
  ['duplicate-member', 'a repeat in a payload', signed('{"a":1,"a":2}')],
  ['too-deep', '65 levels', withMember(nested(64))],
  ['too-deep', 'endless opening', `{"a":${'['.repeat(1e6)}`],
  ['ambiguous-form', 'JWS and JWE', { ...signed(plain), ...jwe }],
  ['no-form', 'another object', { hello: 1 }],
  ['missing-uuid', 'parties alone', { parties: [] }],
  ['missing-uuid', 'a JWE with a top-level uuid', { ...jwe, unprotected: 1, uuid: UUID }],
  ['bad-uuid', 'null', { uuid: null }],
  ['bad-uuid', 'bare hex', { uuid: UUID.replaceAll('-', '') }],
  ['bad-payload', 'padding', { ...signed(plain), payload: `${signed(plain).payload}=` }],
  ['bad-payload', 'prose', signed('hello')],
  ['bad-payload', 'an encrypted payload', signed(jwe)],
  ['bad-payload', 'a header that is no object', signed(plain, { header: 'x' })],
  ['uuid-mismatch', 'an inner header', signed(signed(plain, { header: { uuid: 7 } }))],
  ['bad-critical', 'null beside an unknown name', { ...plain, critical: ['x'], must_support: null }],
  ['unsupported-extension', 'a signed vCon', signed({ ...plain, must_support: ['x'] })],
])('%s: %s', (code, _, value) => {
  expect(verdict(value)).toBe(code);
});

test('a body labelled gzip must be gzip', () => {
  expect(verdict(plain, { declaredGzip: true })).toBe('bad-gzip');
});

test('supported extensions pass, by exact name', () => {
  expect(verdict({ ...plain, critical: ['wtf'] }, { supportedCritical: ['wtf'] })).toBe('accepted');
  expect(verdict({ ...plain, critical: ['WTF'] }, { supportedCritical: ['wtf'] })).toBe('unsupported-extension');
});

test('one inflation budget covers the body and its payloads, to the byte', () => {
  const outer = signed(gzip(plain));
  const needed = bytesOf(outer).length + bytesOf(plain).length;
  expect(verdict(gzip(outer), { maxInflatedBytes: needed })).toBe('accepted');
  expect(verdict(gzip(outer), { maxInflatedBytes: needed - 1 })).toBe('too-large');
});

test('a 65th signed layer is too deep', () => {
  const layers = (count) => (count ? gzip(signed(layers(count - 1))) : plain);
  expect([verdict(layers(64)), verdict(layers(65))]).toEqual(['accepted', 'too-deep']);
});

test('a refusal gives the place and quotes nothing', () => {
  expect(() => check('{\n "secret": 1,\n "secret": 2}')).toThrow(/^An object repeats a name at line 3, column 2\.$/);
  expect(() => check('{"a": secret}')).toThrow(/^The text is not valid JSON(?!.*secret)/);
});

test('any JSON value passes once, and fails when its name is repeated', () => {
  const value = fc.jsonValue({ maxDepth: 5, stringUnit: fc.constantFrom('"', '\\', ':', '{', '[', 'é', '😀') });
  fc.assert(
    fc.property(value, (x) => {
      const json = JSON.stringify(x);
      expect(verdict(withMember(json))).toBe('accepted');
      expect(verdict(withMember(`${json},"x":${json}`))).toBe('duplicate-member');
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['a compact JWS', `eyJhbGciOiJSUzI1NiJ9.${signed(plain).payload}.c2ln\n`],
  ['a compact JWE', 'eyJhbGciOiJkaXIifQ..aXY.c2VhbGVk.dGFn'],
  ['a zip archive', Buffer.from('504b0304140000000800ff', 'hex')],
  ['a WAV recording', Buffer.from('RIFF\xe4\n\0\0WAVEfmt ', 'latin1')],
  ['a WAV recording', gzip('RIFF$\0\0\0WAVEfmt ')],
  ['an MP3', Buffer.from('fffb9064', 'hex')],
  ['a PDF', '%PDF-1.7'],
  ['a JSON array', `\uFEFF [\n ${JSON.stringify(plain)}]`],
  ['save it as UTF-8', Buffer.from(`\uFEFF${JSON.stringify(plain)}`, 'utf16le')],
])('what is sent in place of a vCon is named: %s', (name, value) => expect(() => check(value)).toThrow(name));
