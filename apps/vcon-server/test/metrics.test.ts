import { expect, test, vi } from 'vitest';
import { useServer } from './support/server.ts';
import { newVcon } from './support/vcons.ts';

const server = useServer();

test("metrics are for operators' keys, and count requests by route without naming anything", async () => {
  const client = await server.tenant();
  const vcon = newVcon();
  await client.store(vcon);
  for (const _ of [1, 2]) await client.get(`/vcons/${vcon.uuid}`);
  expect((await client.get('/metrics')).outcome).toBe('forbidden');
  expect((await server.stranger.get('/metrics')).outcome).toBe('unauthorized');

  const { text, headers } = await server.operator.get('/metrics');
  expect(headers['content-type']).toContain('text/plain; version=0.0.4');
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'vcon_http_request_duration_seconds_count{method="GET",route="/vcons/{uuid}",status="200"} 2',
      `vcon_commits_total ${server.store.totals.commits}`,
      'vcon_connections 3',
      expect.stringMatching(/^process_resident_memory_bytes \d+$/),
    ]),
  );
  for (const name of [client.tenant, client.id, vcon.uuid]) expect(text).not.toContain(name);
});

test('the readiness probe needs no key, leaves no record, and does not pass a flood on to the database', async () => {
  const ping = vi.spyOn(server.store, 'ping');
  const records = await server.recordedBy(null, async () => {
    const answers = await Promise.all(Array.from({ length: 20 }, () => server.stranger.get('/ready')));
    expect(new Set(answers.map(({ status, text }) => `${status} ${text}`))).toEqual(
      new Set(['200 {"status":"ready"}']),
    );
  });
  expect(records).toEqual([]);
  expect(ping.mock.calls.length).toBeLessThan(10);
});
