import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { useServer, watchParsing } from './support/server.ts';
import { newVcon } from './support/vcons.ts';

const server = useServer();
const audio = Buffer.alloc(2 ** 20, randomBytes(999));
const withAudio = () =>
  newVcon({
    dialog: [
      { type: 'recording', mediatype: 'audio/wav', encoding: 'base64url', body: audio.toString('base64url') },
      { type: 'text', parties: [0], body: 'Grüße aus Köln.' },
    ],
  });

test.each([
  ['plain', Buffer.from],
  ['gzipped', gzipSync],
  ['signed and gzipped', (text) => ({ payload: gzipSync(text).toString('base64url'), signatures: [] })],
])('a large %s vCon is checked, masked, transcribed and played away from the event loop', async (_, encode) => {
  const client = await server.tenant();
  const vcon = withAudio();
  const path = `/vcons/${vcon.uuid}`;
  const longParses = watchParsing();

  await client.store(encode(JSON.stringify(vcon)));
  expect((await client.get(`${path}?view=masked`)).json.recordings).toMatchObject([{ dialog: 0, type: 'audio/wav' }]);
  expect((await client.get(`${path}/transcript`)).json.text).toContain('Grüße aus Köln.');
  expect((await client.get(`${path}/reveal?part=subject`)).json).toEqual({ subject: { subject: vcon.subject } });
  expect((await client.get(`${path}/audio?dialog=0`)).bytes.equals(audio)).toBe(true);
  expect((await client.get(`${path}/audio?dialog=1`)).outcome).toBe('not-found');
  expect(longParses()).toBe(0);
});

test('a large vCon is refused as a small one is, and its neighbours are stored', async () => {
  const client = await server.tenant();
  const post = (body) => client.request('POST', '/vcons', body);
  const repeating = (vcon) => JSON.stringify(vcon).replace('{', '{"subject":"twice",');
  const small = await post(repeating(newVcon()));

  const neighbours = [withAudio(), withAudio()];
  const [first, refused, last] = await Promise.all([neighbours[0], repeating(withAudio()), neighbours[1]].map(post));
  expect(refused.outcome).toBe('duplicate-member');
  expect(refused.json).toEqual(small.json);
  expect([first, last].map(({ headers }) => headers.location)).toEqual(neighbours.map(({ uuid }) => `/vcons/${uuid}`));
});
