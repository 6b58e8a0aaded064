import { MemoryBudget, startMaintenance } from '@strongroom/vcon-store';
import type { Address } from './config/address.ts';
import type { Config } from './config/server.ts';
import type { Services } from './context.ts';
import { createApp } from './http/app.ts';
import type { Audience } from './http/endpoint.ts';
import { type Listener, type ListenerOptions, listen, readTls } from './http/listener.ts';
import { openApiOperation } from './http/openapi.ts';
import { mcpOperation } from './mcp/endpoint.ts';
import { createMetrics, metricsOperation } from './metrics.ts';
import { operations } from './operations/index.ts';

export interface RunningServer {
  address: Address;
  operatorAddress: Address | undefined;
  /** Reads the certificates that a configuration names, and uses them unless one is faulty. */
  loadCertificates(config: Config): void;
  /** Finishes the requests in flight. The store stays open. */
  stop(): Promise<void>;
}

/** Serves an open store on the configured listeners, and maintains it. */
export async function startServer(services: Services): Promise<RunningServer> {
  const { config, store, log } = services;
  const { operator, limits } = config;
  const listeners: Listener[] = [];
  const budget = new MemoryBudget({ bytes: limits.in_flight, waitSeconds: limits.timeouts.read });
  const metrics = createMetrics(store, budget, () =>
    listeners.reduce((sum, { connections }) => sum + connections.size, 0),
  );
  const served = [mcpOperation(operations, config.mcp), ...operations, metricsOperation(metrics)];
  served.push(openApiOperation([...served]));

  const open = async (
    name: ListenerOptions['name'],
    address: Address,
    tls: ListenerOptions['tls'],
    audience: Audience,
  ) => {
    const full = { action: 'listener_full', target: name, status: null } as const;
    const onFull = () => {
      metrics.listenerFull.inc();
      store
        .log(null, '')
        .count(full)
        .catch(() => {});
    };
    const app = createApp(services, { operations: served, budget, metrics }, audience);
    const listener = await listen(app, { name, address, tls, limits, onFull });
    listeners.push(listener);
    return listener;
  };

  const { tls, operatorTls } = certificatesOf(config);
  await store.announceServer();
  const main = await open('listen', config.listen, tls, operator ? 'tenants' : 'everyone');
  let second: Listener | undefined;
  try {
    second = operator && (await open('operator.listen', operator.listen, operatorTls, 'operators'));
  } catch (error) {
    await main.close();
    throw error;
  }

  await warnOfIgnoredDefault(services).catch(() => {});
  const maintenance = startMaintenance(store, {
    log,
    purgeIntervalSeconds: config.purge_interval,
    rotationWarnSeconds: config.rotation_warn,
    onSweep(purged, failures) {
      metrics.purged.inc(purged);
      metrics.sweepFailures.inc(failures);
    },
  });
  return {
    address: main.address,
    operatorAddress: second?.address,
    loadCertificates(current) {
      const loaded = certificatesOf(current);
      main.useCertificate(loaded.tls);
      second?.useCertificate(loaded.operatorTls);
    },
    async stop() {
      // Not awaited: closing the store is what ends a sweep that is under way.
      void maintenance.stop();
      await Promise.all(listeners.map((listener) => listener.close()));
    },
  };
}

function certificatesOf(config: Config) {
  const tls = readTls('tls', config.tls);
  return { tls, operatorTls: config.operator?.tls ? readTls('operator.tls', config.operator.tls) : tls };
}

async function warnOfIgnoredDefault({ config: { retention_default: file }, store, log }: Services): Promise<void> {
  const kept = file && (await store.defaultRetention());
  if (kept === file) return;
  const remedy = `vcon-server retention set-default ${file}`;
  log.warn('retention_default is ignored, because the store has its own', { file, store: kept, remedy });
}
