import { PassThrough, Writable } from 'node:stream';
import { expect, test } from 'vitest';
import { createLogger, Redactor } from '../src/index.ts';

test.each([
  ['at https://ann:p@ss@node.example/a@b', 'at https://<redacted>@node.example/a@b'],
  ['postgres://vcon:hunter2@db/vcon', 'postgres://<redacted>@db/vcon'],
  ['GET /x?api_key=abc123&page=2', 'GET /x?api_key=<redacted>&page=2'],
  ['ARCHON_PASSPHRASE=correct horse battery', 'ARCHON_PASSPHRASE=<redacted>'],
  ['{"adminKey":"a\\"b","id":1}', '{"adminKey":<redacted>,"id":1}'],
  ['Authorization: Basic YTpi', 'Authorization: <redacted>'],
  ['sent Bearer abcd1234efgh twice', 'sent Bearer <redacted> twice'],
  ['jwt eyJhbGciOiJub25lIn0.e30.c2ln end', 'jwt <redacted> end'],
  ['-----BEGIN EC PRIVATE KEY-----\nMHc\n-----END EC PRIVATE KEY----- is bad', '<redacted> is bad'],
  ['bad URL postgres://vcon:hun#ter/2@db/vcon', 'bad URL postgres://<redacted>@db/vcon'],
  ['Invalid token: a1b2c3 was sent', 'Invalid token: <redacted> was sent'],
  ['Invalid token: abcdefghijklmnopqrst', 'Invalid token: <redacted>'],
  ['token: swordfish', 'token: <redacted>'],
  ['bad secret: swordfish', 'bad secret: <redacted>'],
  ['password=fish & chips&user=ann', 'password=<redacted>&user=ann'],
])('%j', (text, redacted) => {
  expect(new Redactor().redact(text)).toBe(redacted);
});

test.each([
  'ARCHON_PASSPHRASE is required for wallet-backed MCP tools',
  'Invalid token: expected three parts',
  'Invalid access_token: signature mismatch',
  'Unexpected token: } at line 3',
  'Bad password: expected 8 characters',
  'Send the key as a Bearer credential to https://node.example/names/ann@example.com',
  'no answer from http://localhost:4222/names/ann@example.com or http://[::1]:4222/ann@example.com',
])('%j is left alone', (text) => {
  expect(new Redactor().redact(text)).toBe(text);
});

test('known values go in every spelling, and short ones only as whole words', () => {
  const redactor = new Redactor([/vcs_\w+/]);
  for (const secret of ['a "long" (secret)', 'test', '', undefined]) redactor.add(secret);
  const text = 'a "long" (secret), a \\"long\\" (secret), a%20%22long%22%20(secret), latest test, vcs_1 vcs_2';
  expect(redactor.redact(text)).toBe('<redacted>, <redacted>, <redacted>, latest <redacted>, <redacted> <redacted>');
});

test('a log line is redacted, and no value can forge a field or a line', () => {
  const output = new PassThrough();
  createLogger('server', { output }).warn('failed', {
    listen: '[::1]:1',
    name: 'x status=200\nINFO',
    error: new Error('no https://a:b@c'),
    absent: undefined,
  });
  expect(String(output.read())).toMatch(
    /^\S+Z WARN server: failed listen=\[::1\]:1 name="x status=200\\nINFO" error="no https:\/\/<redacted>@c"\n$/,
  );
});

test('each field of a log line is redacted by itself, before quoting can disguise it', () => {
  const output = new PassThrough();
  createLogger('server', { output }).warn('no password: given', {
    body: '{"token":"abc def"}',
    secret: 'two words',
    status: 401,
  });
  expect(String(output.read()).split('server: ')[1]).toBe(
    'no password: <redacted> body="{\\"token\\":<redacted>}" secret=<redacted> status=401\n',
  );
});

test('a stalled log holds a bounded backlog', () => {
  const output = new Writable({ write() {} });
  const log = createLogger('server', { output });
  for (let line = 0; line < 3000; line++) log.info('x'.repeat(1000));
  expect(output.writableLength).toBeLessThan(1_100_000);
});
