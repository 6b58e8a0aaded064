import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeEach, describe, expect, test } from 'vitest';
import { useServer } from './support/server.ts';
import { onBothDatabases } from './support/site.ts';
import { encrypted, newVcon, signed } from './support/vcons.ts';

const corpus = new URL('../../../../shared/vcon/corpus/', import.meta.url);

onBothDatabases((database) => {
  const server = useServer({ database, settings: { supported_critical: ['known'], limits: { inflated: 2 ** 20 } } });
  let client;
  let vcon;
  let path;
  beforeEach(async () => {
    client = await server.tenant();
    vcon = newVcon();
    path = `/vcons/${vcon.uuid}`;
  });
  const post = (body, headers = {}) => client.request('POST', '/vcons', body, headers);
  const put = (body, match) => client.request('PUT', path, body, match === undefined ? {} : { 'if-match': match });

  test('a hold is set whatever its body, unless that gives a reason which cannot be kept', async () => {
    await client.store(vcon);
    const bodies = ['case 12', 'null', '{"case":12}', '{"reason":null}', '{"reason":12}', '{"reason":"cut'];
    const outcomes = bodies.map(async (body) => (await client.request('PUT', `/legal${path}/hold`, body)).outcome);
    expect(await Promise.all(outcomes)).toEqual([204, 204, 204, 204, 'invalid-body', 'invalid-body']);
  });

  describe('storing', () => {
    test('keeps the bytes, takes them again, and refuses others', async () => {
      const bytes = Buffer.from(
        `\uFEFF${JSON.stringify({ ...vcon, subject: 'Café' }, null, 2).replaceAll('\n', '\r\n')}`,
      );
      const created = await post(bytes);
      expect(created).toMatchObject({ status: 201, text: '', headers: { location: path } });
      const again = await post(bytes);
      expect([again.status, again.version, again.headers.location]).toEqual([200, created.version, undefined]);
      expect((await post(gzipSync(bytes))).outcome).toBe('conflict');

      const read = await client.get(`/vcons/${vcon.uuid.toUpperCase()}`);
      expect(read).toMatchObject({ bytes, version: created.version, headers: { 'content-type': 'application/vcon' } });
    });

    test('a gzipped vCon stays gzipped, while Content-Encoding is only the wrapping', async () => {
      const [first, second] = [JSON.stringify(vcon), JSON.stringify(newVcon())];
      await post(gzipSync(first), { 'content-type': 'application/vcon+gzip' });
      const read = await client.get(path);
      expect([read.bytes, read.headers['content-type']]).toEqual([gzipSync(first), 'application/vcon+gzip']);

      const { headers } = await post(gzipSync(second), { 'content-encoding': 'gzip' });
      expect((await client.get(headers.location)).text).toBe(second);
    });

    test('a vCon of several megabytes comes back whole', async () => {
      const text = JSON.stringify({ ...vcon, audio: Buffer.alloc(3e6, randomUUID()).toString('base64url') });
      await client.store(text);
      expect((await client.get(path)).text === text).toBe(true);
    });

    test.each([
      ['application/vcon+json', {}, 201],
      ['Application/JSON; charset=utf-8', { critical: ['known'] }, 201],
      ['application/x-www-form-urlencoded', {}, 'unsupported-media-type'],
      ['application/vcon+gzip', {}, 'bad-gzip'],
      ['application/vcon', { critical: ['other'] }, 'unsupported-extension'],
      ['application/vcon', { uuid: 'x' }, 'bad-uuid'],
    ])('%s with %j is %s', async (type, members, outcome) => {
      expect((await post(newVcon(members), { 'content-type': type })).outcome).toBe(outcome);
    });

    test.each([{}, { 'content-encoding': 'gzip' }])('a gzip bomb is too large, with %j', async (headers) => {
      expect((await post(gzipSync(Buffer.alloc(2 ** 21, ' ')), headers)).outcome).toBe('too-large');
    });

    test('UTF-16 is refused by name, in a problem document, and recorded', async () => {
      const records = await server.recordedBy(client.tenant, async () => {
        const { json, headers } = await post(Buffer.from(`\uFEFF${JSON.stringify(vcon)}`, 'utf16le'));
        expect(headers['content-type']).toBe('application/problem+json');
        expect(json).toEqual({
          detail: expect.stringContaining('UTF-16'),
          status: 422,
          title: 'The vCon is not a JSON object',
          type: 'https://vcon-server.com/problems/not-json',
        });
      });
      expect(records).toMatchObject([{ action: 'create', status: 422, target: null }]);
    });

    test.skipIf(!existsSync(corpus))('public vCons come back byte for byte, or are refused', async () => {
      const read = (name) => readFileSync(new URL(name, corpus));
      for (const [name, { verdict, uuid }] of Object.entries(JSON.parse(read('expected.json').toString()))) {
        client = await server.tenant();
        expect((await post(read(name))).status, name).toBe(verdict === 'accept' ? 201 : 422);
        if (verdict === 'accept')
          expect((await client.get(`/vcons/${uuid}`)).bytes.equals(read(name)), name).toBe(true);
      }
    });
  });

  describe('replacing', () => {
    test('needs the current version, quoted, and the same uuid', async () => {
      const version = await client.store(vcon);
      expect((await put(vcon)).outcome).toBe('precondition-required');
      for (const match of ['*', version, `W/"${version}"`, `"${version}", "${version}"`, `"${'0'.repeat(32)}"`]) {
        expect((await put(vcon, match)).outcome, match).toBe('precondition-failed');
      }
      expect((await put(newVcon(), `"${version}"`)).outcome).toBe('path-uuid-mismatch');
      const replaced = await put(vcon, `"${version}"`);
      expect([replaced.status, replaced.version === version]).toEqual([200, false]);
    });

    test.each([signed, encrypted])('stops at a sealed form, which can still be deleted', async (seal) => {
      const { version } = await put(seal(vcon), `"${await client.store(vcon)}"`);
      expect((await put(vcon, `"${version}"`)).outcome).toBe('immutable');
      expect((await client.request('DELETE', path)).status).toBe(204);
      expect([(await client.get(path)).outcome, (await post(vcon)).outcome]).toEqual(['gone', 'gone']);
    });
  });

  describe('listing', () => {
    test('pages by cursor and is bounded by time', async () => {
      for (let count = 0; count < 5; count++) await client.store(newVcon());
      const { vcons, next } = (await client.get('/vcons')).json;
      expect([vcons.length, next]).toEqual([5, null]);

      const first = (await client.get('/vcons?limit=3&')).json;
      const second = (await client.get(`/vcons?limit=3&cursor=${first.next}`)).json;
      expect([...first.vcons, ...second.vcons]).toEqual(vcons);
      const bounds = new URLSearchParams({ since: vcons[3].stored_at, until: vcons[0].stored_at });
      expect((await client.get(`/vcons?${bounds}`)).json.vcons).toEqual(vcons.slice(1, 4));
    });

    test.each([
      ...['limit=0', 'limit=1001', 'limit=1.5', 'limit=', 'limit', 'limit=1&limit=1', 'secret=1', '__proto__=1'],
      ...[
        'cursor=secret',
        'since=2026-01-01T00:00:00',
        'since=2026-01-01T00:00:00+01:00',
        'until=2263-01-01T00:00:00Z',
      ],
    ])('%s is a bad query', async (query) => {
      const { outcome, text } = await client.get(`/vcons?${query}`);
      expect([outcome, text.includes('secret')]).toEqual(['bad-query', false]);
    });
  });

  describe('views', () => {
    test.each([
      ['', '?view=masked', 200, 'read_masked'],
      ['', '?reveal=parties', 200, 'read'],
      ['', '?other=1', 200, 'read'],
      ['', '?reveal=ALL', 400, 'read'],
      ['', '?reveal=all&view=masked', 400, 'read'],
      ['', '?view=masked&other=1', 400, 'read'],
      ['/legal', '?view=masked', 200, 'legal_read_masked'],
      ['/legal', '?reveal=audio', 200, 'legal_read'],
    ])('%s/vcons/{uuid}%s answers %i and is recorded as %s', async (prefix, query, status, action) => {
      await client.store(vcon);
      const records = await server.recordedBy(client.tenant, async () => {
        const answer = await client.get(prefix + path + query);
        expect([answer.status, answer.text.includes('pilot light')]).toEqual([
          status,
          status === 200 && !action.endsWith('masked'),
        ]);
      });
      expect(records).toMatchObject([{ action, status }]);
    });

    test('the masked view keeps the headers of a plain read', async () => {
      const version = await client.store(vcon);
      expect(await client.get(`/legal${path}/versions/${version}?view=masked`)).toMatchObject({
        version,
        headers: { 'vcon-state': 'live', 'content-type': 'application/json' },
        json: { subject: 'present, hidden', parties: ['Party 1: number ending 0142; name hidden'] },
      });
    });

    test('a reveal that is refused is recorded as that reveal', async () => {
      const writer = await server.key(client.tenant, ['write']);
      const records = await server.recordedBy(client.tenant, () => writer.get(`${path}/reveal?part=all`));
      expect(records).toMatchObject([{ action: 'reveal_all', status: 403, target: vcon.uuid }]);
    });
  });

  describe('paths', () => {
    test('are checked from left to right, before the query', async () => {
      expect((await client.get('/legal/vcons/x/versions/y?view=z')).outcome).toBe('bad-path-uuid');
      expect((await client.get(`/legal${path}/versions/y?view=z`)).outcome).toBe('bad-path-version');
    });

    test('that lead nowhere are answered without a key or a record', async () => {
      const records = await server.recordedBy(null, async () => {
        for (const unknown of ['/', '/vcons/', '/VCONS', '/vcons/%zz']) {
          expect(await server.stranger.get(unknown), unknown).toMatchObject({ status: 404, text: '' });
        }
        expect(await server.stranger.request('PATCH', '/vcons')).toMatchObject({
          status: 405,
          headers: { allow: 'POST, GET' },
        });
      });
      expect(records).toEqual([]);
    });
  });
});
