import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { useServer } from './support/server.ts';
import { encrypted, newVcon, signed } from './support/vcons.ts';

const server = useServer({ settings: { limits: { body: 1_000_000 } } });

const call = (members = {}) =>
  newVcon({
    dialog: [{ type: 'text', start: '2026-10-25T09:30:00Z', parties: [0], body: 'The pilot light is out.' }],
    ...members,
  });
const otherCall = ({ uuid }, members = {}) => ({
  uuid,
  parties: [{ tel: '+1-617-555-0199' }],
  dialog: [{ type: 'text', start: '2026-10-26T14:00:00Z', parties: [0], body: 'My parcel is late.' }],
  ...members,
});
const reordered = (vcon) => JSON.stringify(Object.fromEntries(Object.entries(vcon).reverse()), null, 2);
const note = { type: 'note', vendor: 'agent', dialog: 0, body: 'Call back.' };
const summary = { type: 'summary', vendor: 'producer', body: 'No heat.' };

async function arrange(settings = {}) {
  const client = await server.tenant(settings);
  return {
    client,
    ingest: async (body) => (await client.request('POST', '/ingest', body)).json,
    append: async ({ uuid }, body) => (await client.request('POST', `/vcons/${uuid}/append`, body)).json,
    found: async (criteria) => (await client.request('POST', '/search', criteria)).json.vcons.map(({ uuid }) => uuid),
    current: async ({ uuid }) => JSON.parse((await client.get(`/vcons/${uuid}`)).text),
    tags: async ({ uuid }) => (await client.get(`/vcons/${uuid}/transcript`)).json.conversation.tags,
  };
}

describe('a new version', () => {
  test('that is the same JSON value is unchanged, also after an append or a later version', async () => {
    const { ingest, append, tags } = await arrange();
    const vcon = call();
    const { version } = await ingest(vcon);
    await append(vcon, { tags: ['state:done'] });
    expect(await ingest(reordered(vcon))).toEqual({ outcome: 'unchanged', uuid: vcon.uuid, version });
    await ingest({ ...vcon, subject: 'Later' });
    expect(await ingest(gzipSync(reordered(vcon)))).toMatchObject({ outcome: 'unchanged', version });
    expect(await tags(vcon)).toEqual(['state:done']);
  });

  test('is not taken for the same when only an integer past 2^53 differs', async () => {
    const { ingest } = await arrange();
    const start = JSON.stringify(call()).slice(0, -1);
    await ingest(`${start},"job":12345678901234567890}`);
    expect(await ingest(`${start},"job":12345678901234567891}`)).toMatchObject({ outcome: 'replaced' });
  });

  test('keeps its bytes as a version, and what was appended is carried over each time', async () => {
    const { client, ingest, append, current, tags } = await arrange();
    const vcon = call({ tags: ['status:open', 'vip', 'stage:1'], analysis: [{ type: 'draft', body: 'Dropped.' }] });
    await ingest(vcon);
    await append(vcon, { analysis: note, set_tags: ['status:closed'] });
    await append(vcon, { remove_tags: ['vip'] });
    const second = reordered({ ...vcon, tags: ['status:pending', 'vip', 'stage:2'], analysis: [summary] });
    const records = await server.recordedBy(client.tenant, () => ingest(second));
    expect(records.map(({ action }) => action)).toEqual(['ingest', 'carry_over']);
    expect((await client.get(`/legal/vcons/${vcon.uuid}/versions/${records[0].version}`)).text).toBe(second);
    expect([(await current(vcon)).analysis, await tags(vcon)]).toEqual([
      [summary, note],
      ['status:pending', 'stage:2', 'status:closed'],
    ]);
    expect(await ingest(second)).toMatchObject({ outcome: 'unchanged' });

    const { version } = await ingest(gzipSync(JSON.stringify({ ...vcon, subject: 'Third', analysis: [] })));
    const stored = await client.get(`/vcons/${vcon.uuid}`);
    expect([stored.version, JSON.parse(String(gunzipSync(stored.bytes))).analysis]).toEqual([version, [note]]);
    expect(await tags(vcon)).toEqual(['stage:1', 'status:closed']);
    expect((await client.get('/audit/verify')).json).toMatchObject({ intact: true });
  });

  test('that has the appended entries already gets them once, and does not make them its own', async () => {
    const { ingest, append, current, tags } = await arrange();
    const vcon = call();
    await ingest(vcon);
    await append(vcon, { analysis: note, tags: ['a:1'] });
    await ingest({ ...(await current(vcon)), subject: 'Enriched' });
    expect(await current(vcon)).toMatchObject({ analysis: [note], attachments: [{}] });
    await ingest({ ...vcon, subject: 'From the first producer' });
    expect([(await current(vcon)).analysis, await tags(vcon)]).toEqual([[note], ['a:1']]);
  });

  test('loses no append made at the same time', async () => {
    const { ingest, append, tags } = await arrange();
    const vcon = call({ padding: 'x '.repeat(300_000) });
    await ingest(vcon);
    const names = ['a', 'b', 'c', 'd'];
    await Promise.all(names.flatMap((name) => [append(vcon, { tags: [name] }), ingest({ ...vcon, subject: name })]));
    expect((await tags(vcon)).sort()).toEqual(names);
  });

  test.each([
    ['is signed', signed, 'signed'],
    ['has no list for them', (vcon) => ({ ...vcon, analysis: {} }), 'not a list'],
  ])('that %s is stored, with a warning that the appends stay behind', async (_, change, cause) => {
    const { ingest, append } = await arrange();
    const vcon = call();
    await ingest(vcon);
    await append(vcon, { analysis: note });
    expect(await ingest(change(vcon))).toMatchObject({ outcome: 'replaced', warning: expect.stringContaining(cause) });
  });
});

describe('a uuid is assigned', () => {
  test.each([
    ['with none', ({ uuid, ...vcon }) => vcon],
    ['with an empty one', (vcon) => ({ ...vcon, uuid: '' })],
    ['with a malformed one', (vcon) => ({ ...vcon, uuid: 'call-17' })],
    ['that is signed', ({ uuid, ...vcon }) => signed(vcon)],
    ['that is encrypted', () => encrypted({})],
    ['that is encrypted as the early drafts did', () => ({ cyphertext: 'c2VhbGVk', iv: 'AA' })],
  ])('to a vCon %s, once however often it is sent, and not by POST /vcons', async (_, change) => {
    const { client, ingest } = await arrange();
    const vcon = change(call());
    const first = await client.request('POST', '/ingest', vcon);
    expect([first.status, first.json.outcome]).toEqual([201, 'assigned']);
    const { uuid, version } = first.json;
    expect((await client.get(`/vcons/${uuid}`)).text).toBe(JSON.stringify(vcon));
    for (const again of [vcon, reordered(vcon)])
      expect(await ingest(again)).toEqual({ outcome: 'unchanged', uuid, version });
    expect((await client.request('POST', '/vcons', vcon)).outcome).toMatch(/^(missing|bad)-uuid$/);
    // Whoever holds the database cannot work the uuid out from a guess at the content.
    expect((await (await arrange()).ingest(vcon)).uuid).not.toBe(uuid);
    await vi.waitFor(() => expect(server.logLines.join('')).toMatch(/WARN.*assigned.*no valid uuid/));
  });

  test('to an unrelated call under a stored uuid, whose own versions and appends then follow it', async () => {
    const { ingest, append, found } = await arrange();
    const first = call();
    await ingest(first);
    const second = await ingest(otherCall(first));
    expect(second).toMatchObject({ outcome: 'assigned', warning: expect.stringContaining('another conversation') });
    await append(second, { tags: ['late'] });
    expect(await ingest(otherCall(first))).toMatchObject({ outcome: 'unchanged', uuid: second.uuid });
    expect(await ingest(otherCall(first, { analysis: [summary] }))).toMatchObject({
      outcome: 'replaced',
      uuid: second.uuid,
    });
    expect(await found({ query: 'pilot' })).toEqual([first.uuid]);
    expect(await found({ query: 'parcel heat', tag: 'late' })).toEqual([second.uuid]);
  });

  test('also when the stored call is signed or deleted, while a version of that call is still refused', async () => {
    const { client, ingest } = await arrange();
    const [locked, deleted] = [call(), call()];
    await Promise.all([ingest(signed(locked)), ingest(deleted)]);
    await client.request('DELETE', `/vcons/${deleted.uuid}`);
    for (const [vcon, status] of [
      [locked, 409],
      [deleted, 410],
    ] as const) {
      expect(await ingest(otherCall(vcon))).toMatchObject({ outcome: 'assigned' });
      expect(await ingest({ ...vcon, subject: 'Later' })).toMatchObject({ status });
    }
  });
});
