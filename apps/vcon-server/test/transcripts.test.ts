import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Transcript } from '../src/operations/transcript.ts';
import { slugOf, unfence } from './support/client.ts';
import { useServer } from './support/server.ts';
import { newVcon } from './support/vcons.ts';

const fixture = new URL('../../../packages/vcon/test/fixtures/signed.json', import.meta.url);
const { root, good, underRootOfSameName } = JSON.parse(readFileSync(fixture, 'utf8'));
const { uuid } = JSON.parse(Buffer.from(good.payload, 'base64url').toString());
const folder = mkdtempSync(join(tmpdir(), 'roots-'));
writeFileSync(join(folder, 'roots.pem'), root);
afterAll(() => rmSync(folder, { recursive: true }));

const server = useServer({ settings: { signatures: { roots: [join(folder, 'roots.pem')] } } });

test('a caller is told of a rival transcript, and can pick it', async () => {
  const client = await server.tenant();
  const vcon = newVcon({
    dialog: [{ type: 'recording', parties: [0] }],
    analysis: [
      { type: 'transcript', dialog: 0, body: 'My card is 4111 1111.' },
      { type: 'transcript-redacted', dialog: 0, body: 'My card is {{CARD}}.' },
    ],
  });
  await client.store(vcon);
  const read = (transcript?) => client.tool('vcon_transcript', { uuid: vcon.uuid, transcript });
  expect(unfence((await read()).text)).toMatch(/not shown: analysis\[0\].*is \{\{CARD\}\}\.$/s);
  const picked = unfence((await read('analysis[0]')).text);
  expect(picked).toMatch(/not shown: analysis\[1\].*is 4111 1111\.$/s);
  expect((await client.get(`/vcons/${vcon.uuid}/transcript?transcript=analysis%5B0%5D`)).json.text).toBe(picked);

  const refusal = await read('analysis[7]');
  expect([slugOf(refusal), refusal.detail]).toEqual(['not-found', expect.stringContaining('analysis[0], analysis[1]')]);
});

test('what an agent has just appended is in the transcript', async () => {
  const client = await server.tenant();
  const vcon = newVcon();
  await client.store(vcon);
  await client.tool('vcon_append', {
    uuid: vcon.uuid,
    analysis: '{"type":"risk","vendor":"x","body":"May leave."}',
  });
  const { json } = await client.get(`/vcons/${vcon.uuid}/transcript`);
  expect(json.text).toMatch(/analysis\[\d\] \(risk, by x\)\n {2}May leave\.$/);
  expect(json).toEqual(Transcript.parse(json));
});

// The padding makes it large enough for the worker thread.
const padded = (jws) => JSON.stringify(jws) + ' '.repeat(2 ** 20);
const changed = { ...good, payload: Buffer.from(JSON.stringify({ uuid })).toString('base64url') };

test.each([
  ['valid', 'trusted', good],
  ['valid', 'trusted', padded(good)],
  ['valid', 'untrusted', underRootOfSameName],
  ['invalid', null, changed],
])(
  'a signature is %s and %s in the transcript and the masked view, which hides its kid',
  async (status, chain, jws) => {
    const client = await server.tenant();
    await client.store(jws);
    const { json } = await client.get(`/vcons/${uuid}/transcript`);
    expect(json).toEqual(Transcript.parse(json));
    expect(json.signatures).toMatchObject([{ status, chain }]);
    expect(json.text).toContain(`Signature: ${status}`);
    const masked = await client.get(`/vcons/${uuid}?view=masked`);
    expect(masked.json.signature).toMatchObject({ status, chain });
    expect(masked.text).not.toContain('recorder.example');
  },
);
