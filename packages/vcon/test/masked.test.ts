import { expect, test } from 'vitest';
import { maskedView, parseRfc3339 } from '../src/index.ts';
import { check, signed, UUID } from './support.ts';

const call = {
  uuid: UUID,
  created_at: '2026-03-01T01:30:00.5+02:00',
  subject: 'Refund',
  parties: [{ tel: '+1-555-010-0199', name: 'Caller' }, { tel: '1234', mailto: 'desk@Example.COM' }, {}, 'x'],
  dialog: [
    {
      type: 'recording',
      parties: [[0, null], 1],
      duration: 1.5,
      mimetype: 'audio/x-wav',
      encoding: 'base64',
      body: 'AA',
    },
    { type: 'Refund', start: '2026-03-01T00:00:00Z', parties: 1, duration: -4, url: 'https://example.com/a' },
  ],
  analysis: [{ body: 'Refund' }],
};

test('shows the shape of a call and none of its words', () => {
  expect(maskedView(check(call))).toEqual({
    form: 'unsigned',
    created: '2026-02-28 23:30:00 UTC+00:00',
    subject: 'present, hidden',
    parties: [
      'Party 1: number ending 0199; name hidden',
      'Party 2: number hidden; address at example.com',
      'Party 3: no number, address or name',
      'Party 4: not an object',
    ],
    dialogs: 2,
    dialog: [
      'Dialog 1: recording, no start, 1.5 s, parties 1, 2; content hidden',
      'Dialog 2: other type, 2026-03-01 00:00:00 UTC+00:00, no length, party 2; content at a link outside the server',
    ],
    seconds: 1.5,
    attachments: 0,
    analyses: 1,
    links: 1,
    signature: null,
    recordings: [{ dialog: 0, type: 'audio/wav' }],
  });
});

test("a signed vCon shows its payload and its first signature's header", () => {
  const header = Buffer.from('{"alg":"ES256","kid":"k1"}').toString('base64url');
  expect(maskedView(check(signed(call, { protected: header })))).toMatchObject({
    form: 'signed (JWS)',
    dialogs: 2,
    signature: { alg: 'ES256', kid: 'hidden', x5t: '' },
  });
});

test('an encrypted vCon shows nothing, whatever lies beside its ciphertext', () => {
  const view = maskedView(check({ ...call, ciphertext: 'AA', recipients: [], unprotected: { uuid: UUID } }));
  expect(view).toMatchObject({ form: 'encrypted (JWE)', subject: 'not readable', parties: [], created: '' });
});

test.each([
  ['1970-01-01T01:00:00.000000001+01:00', 1n],
  ['1970-01-01t00:00:01z', 1_000_000_000n],
  ['2026-02-30T00:00:00Z', undefined],
  ['2026-01-01T24:00:00Z', undefined],
  ['2026-01-01T00:00:00', undefined],
])('reads %s as %s nanoseconds', (text, nanoseconds) => {
  expect(parseRfc3339(text)).toBe(nanoseconds);
});
