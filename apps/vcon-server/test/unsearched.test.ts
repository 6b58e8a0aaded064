import { runSql } from '@strongroom/vcon-store/testing';
import { describe, expect, test, vi } from 'vitest';
import { useServer } from './support/server.ts';
import { encrypted, newVcon } from './support/vcons.ts';

const server = useServer();

const other = { parties: [{ tel: '+16175550199' }] };
const linked = { analysis: [{ type: 'transcript', dialog: 0, url: 'https://media.example/t.json' }] };
const recording = { dialog: [{ type: 'recording', url: 'https://media.example/a.wav' }] };

describe.each(['scan', 'index'])('with search set to %s', (search) => {
  test('a search counts what it could not look into and might have matched', async () => {
    const client = await server.tenant();
    await server.operator.request('PUT', `/admin/tenants/${client.tenant}/search`, { search });
    const vcons = [encrypted(newVcon()), newVcon(linked), newVcon({ ...linked, ...other }), newVcon(recording)];
    for (const vcon of vcons) await client.store(vcon);
    // Behind this many, the index is asked for the holders of a term and not about each vCon.
    await Promise.all(Array.from({ length: 70 }, () => client.store(newVcon({ subject: 'Filler', ...other }))));
    const sql = 'SELECT seq FROM search_entries';
    if (search === 'index')
      await vi.waitUntil(async () => (await runSql(server.site.location, sql)).length === 74, 10_000);

    for (const [criteria, hits, unreadable, unsearched] of [
      [{ query: 'absent' }, 0, 3, { encrypted: 1, partly_read: 2, untranscribed: 1 }],
      [{ query: '555 0123' }, 0, 3, { encrypted: 1, partly_read: 2, untranscribed: 1 }],
      [{ query: 'absent', party: 'Example Caller' }, 0, 2, { encrypted: 1, partly_read: 1, untranscribed: 1 }],
      [{ query: 'boiler' }, 3, 1, { encrypted: 1 }],
      [{ party: 'nobody' }, 0, 1, { encrypted: 1 }],
      [{ since: '2030-01-01' }, 0, 1, { encrypted: 1 }],
    ] as const) {
      const expected = { vcons: Array(hits).fill({}), unreadable, unsearched };
      expect((await client.request('POST', '/search', criteria)).json).toMatchObject(expected);
      expect((await client.request('POST', '/search/masked', criteria)).json).toMatchObject(expected);
      expect(await client.tool('vcon_search', criteria)).toMatchObject(expected);
    }
    expect(await client.tool('vcon_search', { limit: 100 })).toMatchObject({ unreadable: 0 });
  });
});

test('pages that are cut to fit count each vCon once', async () => {
  const client = await server.tenant();
  for (let n = 0; n < 8; n++) for (const vcon of [encrypted(newVcon()), newVcon()]) await client.store(vcon);
  const pages = [];
  for (let cursor; cursor !== null; cursor = pages.at(-1).next_cursor) {
    pages.push(await client.tool('vcon_search', { query: 'pilot', max_bytes: 2048, cursor }));
  }
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.reduce((sum, { unreadable }) => sum + unreadable, 0)).toBe(8);
});

test('a hit that rests on a partial number says so', async () => {
  const client = await server.tenant();
  await client.store(newVcon(other));
  for (const [party, partial] of [
    ['+1 617 555 0199', undefined],
    ['555-0199', true],
  ]) {
    const answers = [
      (await client.request('POST', '/search/masked', { party })).json,
      await client.tool('vcon_search', { party }),
    ];
    expect(answers.map(({ vcons }) => vcons[0].partial_number)).toEqual([partial, partial]);
  }
});
