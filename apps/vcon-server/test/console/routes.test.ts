import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { ownServer, useServer } from '../support/server.ts';
import { onBothDatabases } from '../support/site.ts';
import { encrypted, newVcon, signed } from '../support/vcons.ts';
import { newCall, SECRETS } from './samples.ts';

describe("the console's files", () => {
  const server = useServer({ settings: { operator: { listen: '127.0.0.1:0' } } });

  test('are served without a key, under a policy that denies by default', async () => {
    const { stranger } = server;
    expect(await stranger.get('/console')).toMatchObject({ status: 308, headers: { location: '/console/' } });
    for (const name of ['', 'console.js', 'console.css', 'icon.svg', 'inter-latin-wght-normal.woff2']) {
      const { status, headers } = await stranger.get(`/console/${name}`);
      expect({ status, ...headers }).toMatchObject({
        status: 200,
        'cache-control': 'no-store',
        'content-security-policy': expect.stringMatching(/^default-src 'none'; .*require-trusted-types-for 'script'/),
        'cross-origin-opener-policy': 'same-origin',
        'cross-origin-resource-policy': 'same-origin',
        'referrer-policy': 'no-referrer',
        'x-content-type-options': 'nosniff',
        'x-frame-options': 'DENY',
      });
      expect(headers['content-security-policy']).not.toContain('unsafe-');
    }
    for (const name of ['other.js', '../cli.js', '..%2Fcli.js']) {
      expect((await stranger.get(`/console/${name}`)).status).toBe(404);
    }
    expect((await stranger.request('POST', '/console/')).status).toBe(405);
  });

  test('tell the page whose keys its listener takes', async () => {
    const { stranger, running } = server;
    expect((await stranger.get('/console/')).text).toContain('data-audience="tenants"');
    const { text } = await stranger.with({ port: running.operatorAddress.port }).get('/console/');
    expect(text).toContain('data-audience="operators"');
  });

  test('hold a script of under 100 kB gzipped', async () => {
    expect(gzipSync((await server.stranger.get('/console/console.js')).bytes).length).toBeLessThan(100_000);
  });
});

test('a reveal of a large vCon waits for memory, as a large JSON body does', async () => {
  const server = await ownServer({ settings: { limits: { in_flight: 2 ** 20 } } });
  const client = await server.tenant();
  const vcon = newVcon({ subject: 'A b'.repeat(100_000) });
  await client.store(vcon);
  const metrics = () => expect.poll(async () => (await server.operator.get('/metrics')).text, { timeout: 10_000 });
  const { outgoing, answer } = client.open('POST', '/search', { 'content-length': 500_000 });
  outgoing.write(' '.repeat(200_000));
  await metrics().toContain('vcon_bytes_in_flight 524288');

  const revealed = client.get(`/vcons/${vcon.uuid}/reveal?part=subject`);
  await metrics().toContain('vcon_requests_queued 1');
  outgoing.end(' '.repeat(300_000));
  await answer;
  expect((await revealed).status).toBe(200);
});

describe('policy reports', () => {
  const report = ({ stranger }, body = '{"csp-report":{}}', type = 'application/csp-report') =>
    stranger.request('POST', '/console/csp-report', body, { 'content-type': type });
  async function counts(server) {
    const byStatus = {};
    for (const { action, actor, status, count } of await server.records(null)) {
      if (action === 'csp_report' && actor === '') byStatus[status] = (byStatus[status] ?? 0) + count;
    }
    return byStatus;
  }

  test('are checked and counted, and nothing of them is kept', async () => {
    const server = await ownServer();
    const sent = [
      [204, '{"csp-report":{"blocked-uri":"needle"}}'],
      [204, '[{}]', 'application/reports+json'],
      [204, '{}'.padEnd(16_384)],
      [413, '{}'.padEnd(16_385)],
      [400, '[]'],
      [400, '{'],
      [415, '{}', 'application/json'],
    ];
    for (const [status, ...request] of sent) expect((await report(server, ...request)).status).toBe(status);
    expect(await counts(server)).toEqual({ 204: 3, 400: 2, 413: 1, 415: 1 });
    expect(JSON.stringify([server.logLines, await server.records(null)])).not.toContain('needle');
  });

  test.each([{ csp_reports_per_address: 2 }, { csp_reports: 2 }])('are limited by %o', async (limits) => {
    const server = await ownServer({ settings: { limits } });
    await Promise.all([report(server), report(server)]);
    const { status, text, headers } = await report(server);
    expect([status, text]).toEqual([429, '']);
    expect(Number(headers['retry-after'])).toSatisfy((seconds) => seconds >= 1 && seconds <= 60);
    expect(await counts(server)).toEqual({ 204: 2 });
  });
});

describe('reveals', () => {
  const server = useServer();

  test.each(['', 'legal_'])('answer one part and record it as %sreveal_<part>', async (prefix) => {
    const owner = await server.tenant();
    const call = newCall();
    const version = await owner.store(gzipSync(JSON.stringify(signed(call))));
    const path = prefix ? `/legal/vcons/${call.uuid}/versions/${version}` : `/vcons/${call.uuid}`;
    const client = await server.key(owner.tenant, [prefix ? 'legal' : 'read']);
    const parts = Object.keys(SECRETS);
    const records = await server.recordedBy(owner.tenant, async () => {
      for (const part of [...parts, 'all']) {
        const answer = await client.get(`${path}/reveal?part=${part}`);
        expect(parts.filter((name) => answer.text.includes(SECRETS[name]))).toEqual(part === 'all' ? parts : [part]);
        expect(answer.version).toBe(version);
      }
      const { headers, bytes } = await client.get(`${path}/audio?dialog=0`);
      expect([headers['content-type'], bytes.toString('base64url')]).toEqual(['audio/wav', call.dialog[0].body]);
    });
    const actions = [...parts, 'all', 'audio'].map((part) => `${prefix}reveal_${part}`);
    expect(records).toMatchObject(actions.map((action) => ({ action, status: 200, target: call.uuid, version })));

    const other = await server.key(owner.tenant, [prefix ? 'read' : 'legal']);
    for (const suffix of ['reveal?part=all', 'audio?dialog=0']) {
      expect((await other.get(`${path}/${suffix}`)).outcome).toBe('forbidden');
    }
  });

  test('keep the names of speakers and of transfers with the parties', async () => {
    const client = await server.tenant();
    const vcon = newVcon({
      parties: [{ name: 'Example Caller' }, { name: 'Example Agent' }, { tel: '+15550100199' }],
      dialog: [{ type: 'recording' }, { type: 'transfer', transferor: 1, transferee: 0, transfer_target: 2 }],
      analysis: [{ type: 'transcript', dialog: 0, body: [{ speaker: 'Example Guest', text: 'Hello.' }] }],
    });
    await client.store(vcon);
    const { text, json } = await client.get(`/vcons/${vcon.uuid}/reveal?part=dialog`);
    expect(text).not.toMatch(/Example|555/);
    expect(json.dialog.dialogs).toMatchObject([
      { turns: [{ party: null, speaker: 0, text: 'Hello.' }] },
      { outcome: 'Party 2 transferred Party 1 to Party 3' },
    ]);
    expect((await client.get(`/vcons/${vcon.uuid}/reveal?part=parties`)).json.parties.speakers).toEqual([
      'Example Guest',
    ]);
  });

  test('refuse what is not there', async () => {
    const client = await server.tenant();
    const vcon = newVcon();
    const version = await client.store({ ...encrypted(vcon), dialog: [{ url: 'https://files.example/outside' }] });
    const get = (suffix) => client.get(`/vcons/${vcon.uuid}/${suffix}`);
    expect((await get('reveal?part=links')).json).toEqual({ links: { links: [] } });
    expect((await get('audio?dialog=0')).outcome).toBe('not-found');
    for (const query of ['', 'part=body', 'part=subject&part=all', `part=all&version=${version}`]) {
      expect((await get(`reveal?${query}`)).outcome).toBe('bad-query');
    }
    await client.request('DELETE', `/vcons/${vcon.uuid}`);
    expect((await get('reveal?part=all')).outcome).toBe('gone');
  });
});

onBothDatabases((database) => {
  test('activity counts the events of a period in equal steps', async () => {
    let now = Date.parse('2026-03-01T00:00:00Z');
    const server = await ownServer({ database, clock: () => now });
    const client = await server.tenant();
    const log = server.store.log(client.tenant, 'agent');
    const at = (time, write) => {
      now = Date.parse(`2026-03-${time}:00Z`);
      return write();
    };
    await at('09T23:59', () => log.record({ action: 'read', status: 200 }));
    // More than the database is asked to count at once.
    await at('10T00:00', () =>
      Promise.all(Array.from({ length: 10_050 }, () => log.record({ action: 'read', status: 200 }))),
    );
    await at('10T05:10', () => log.count({ action: 'mcp', status: 200 }, 7));
    await at('10T05:59', () => log.record({ action: 'delete', status: 403 }));
    await at('11T00:00', () => log.record({ action: 'read', status: 200 }));
    now = Date.parse('2026-03-20T00:00:00Z');

    const activity = async (query) => (await client.get(`/audit/activity?${query}`)).json;
    const busy = ({ buckets }) => buckets.filter(({ actions, refused }) => refused || Object.keys(actions).length);
    const day = await activity('since=2026-03-10T00:00:00Z&until=2026-03-11T00:00:00Z');
    expect([day.step, day.buckets.length]).toEqual([3600, 24]);
    expect(busy(day)).toEqual([
      { at: '2026-03-10T00:00:00Z', actions: { read: 10_050 }, refused: 0 },
      { at: '2026-03-10T05:00:00Z', actions: { mcp: 7 }, refused: 1 },
    ]);
    expect(busy(await activity('action=read&actor=agent')).map(({ actions }) => actions.read)).toEqual([1, 10_050, 1]);
    expect((await activity('since=1700-01-01T00:00:00Z')).buckets.length).toBeLessThanOrEqual(65);
    expect(busy(await activity('since=2200-01-01T00:00:00Z'))).toEqual([]);
    expect((await client.get('/audit/activity?since=yesterday')).outcome).toBe('bad-query');
    expect((await client.get('/admin/audit/activity')).outcome).toBe('forbidden');
    expect((await server.records(client.tenant)).filter(({ action }) => action === 'audit_read')).toHaveLength(6);
  });
});
