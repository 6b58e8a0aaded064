import { type MemoryBudget, type Store, totalWaiting } from '@strongroom/vcon-store';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import * as z from 'zod';
import { type Operation, operation } from './operations/operation.ts';

export type Metrics = ReturnType<typeof createMetrics>;

/** Reuses a reading that can be slow, so that scrapes spend at most a tenth of the time on it. */
function throttled<Value>(read: () => Promise<Value>): () => Promise<Value> {
  let reading: Promise<Value>;
  let staleAt = 0;
  return () => {
    const started = performance.now();
    if (started < staleAt) return reading;
    staleAt = Infinity;
    reading = read().finally(() => {
      staleAt = started + 10 * (performance.now() - started);
    });
    return reading;
  };
}

/** No label comes from a request or names a tenant. All but the histogram are read only when scraped. */
export function createMetrics(store: Store, budget: MemoryBudget, openConnections: () => number) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });

  const gauge = (name: string, help: string, read: () => number | Promise<number>): Gauge =>
    new Gauge({
      name,
      help,
      registers,
      async collect() {
        this.set(await read());
      },
    });
  const total = (name: string, help: string, read: () => number): Counter =>
    new Counter({
      name,
      help,
      registers,
      collect() {
        this.reset();
        this.inc(read());
      },
    });
  const counter = (name: string, help: string) => new Counter({ name, help, registers });

  total('vcon_commits_total', 'Shared commits, each one sync.', () => store.totals.commits);
  total('vcon_committed_operations_total', 'Operations that those commits carried.', () => store.totals.jobs);
  gauge('vcon_connections', 'Open connections.', openConnections);
  gauge('vcon_bytes_in_flight', 'Bytes reserved for large bodies under way.', () => budget.inFlight);
  gauge('vcon_requests_queued', 'Requests that wait for memory.', () => budget.waiting);
  gauge('vcon_erasures_awaiting_rotation', 'Purges and removals that an old copy would undo.', async () =>
    (await store.rotationBacklog()).reduce((sum, { count }) => sum + count, 0),
  );
  const waiting = throttled(async () => totalWaiting(await store.waiting()));
  gauge('vcon_purges_waiting', 'Versions whose purge is postponed.', async () => (await waiting()).versions);
  gauge('vcon_next_waiting_purge_timestamp_seconds', 'When the first is purged; 0 if none waits.', async () => {
    const { first_purge_at } = await waiting();
    return first_purge_at ? Date.parse(first_purge_at) / 1000 : 0;
  });

  return {
    registry,
    requests: new Histogram({
      name: 'vcon_http_request_duration_seconds',
      help: 'Time from the head of a request to its answer.',
      labelNames: ['method', 'route', 'status'],
      buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30],
      registers,
    }),
    listenerFull: counter('vcon_listener_full_total', 'Connections that met a full listener.'),
    purged: counter('vcon_swept_versions_total', "Versions that this server's sweeps purged."),
    sweepFailures: counter('vcon_sweep_failures_total', 'Purges and sweeps that failed.'),
  };
}

export function metricsOperation({ registry }: Metrics): Operation {
  return operation({
    summary: "This server's metrics, in the Prometheus text format.",
    scope: 'admin',
    action: 'metrics',
    counted: true,
    input: z.object({}),
    async run(_, { audit, action }) {
      await audit.count({ action, status: 200 });
      return registry.metrics();
    },
    routes: [
      {
        method: 'GET',
        path: '/metrics',
        encoder: {
          encode: (body) => ({ status: 200, headers: { 'content-type': registry.contentType }, body }),
          responses: { 200: { description: 'The metrics.', content: { 'text/plain': z.string() } } },
        },
      },
    ],
  });
}
