import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { maskedView } from '../src/index.ts';
import { check, verdict } from './support.ts';

const corpus = new URL('../../../../shared/vcon/corpus/', import.meta.url);
const read = (name) => readFileSync(new URL(name, corpus));

const REFUSALS = {
  'ietf-parties-only-no-uuid.vcon.json': 'missing-uuid',
  'ietf-invalid-json.vcon.json': 'not-json',
  'ietf-early-encrypted-no-uuid.vcon.json': 'missing-uuid',
  'conserver-empty-uuid.vcon.json': 'bad-uuid',
  'vconmcp-siprec-no-uuid.vcon.json': 'missing-uuid',
};

test.skipIf(!existsSync(corpus))('public vCons are kept, or refused for their reason', () => {
  for (const [name, expected] of Object.entries(JSON.parse(read('expected.json').toString()))) {
    expect(verdict(read(name)), name).toBe(expected.verdict === 'accept' ? 'accepted' : REFUSALS[name]);
    if (expected.verdict !== 'accept') continue;
    const checked = check(read(name));
    expect(checked, name).toMatchObject({ uuid: expected.uuid, form: expected.form, gzip: expected.gzip });
    if (expected.party?.tel) expect(JSON.stringify(maskedView(checked)), name).not.toContain(expected.party.tel);
  }
});
