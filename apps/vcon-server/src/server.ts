import { setTimeout as sleep } from 'node:timers/promises';
import type { Address } from './config/address.ts';
import type { Services } from './context.ts';
import { createApp } from './http/app.ts';
import type { Audience } from './http/endpoint.ts';
import { type Listener, type ListenerOptions, listen, readTls } from './http/listener.ts';
import { openApiOperation } from './http/openapi.ts';
import { keepIndexed } from './indexing.ts';
import { explain } from './log.ts';
import { mcpOperation } from './mcp/endpoint.ts';
import { operations } from './operations/index.ts';

const RETRY_SECONDS = 60;

export interface RunningServer {
  address: Address;
  operatorAddress: Address | undefined;
  /** Finishes the requests in flight. The store stays open. */
  stop(): Promise<void>;
}

/** Serves an open store on the configured listeners, and keeps it swept. */
export async function startServer(services: Services): Promise<RunningServer> {
  const { config, store } = services;
  const { operator, limits } = config;
  const served = [mcpOperation(operations, config.mcp), ...operations];
  served.push(openApiOperation([...served]));

  const open = (name: ListenerOptions['name'], address: Address, tls: ListenerOptions['tls'], audience: Audience) => {
    const full = { action: 'listener_full', target: name, status: null };
    const onFull = () =>
      store
        .log(null, '')
        .count(full)
        .catch(() => {});
    return listen(createApp(services, served, audience), { name, address, tls, limits, onFull });
  };

  const tls = readTls('tls', config.tls);
  const operatorTls = operator?.tls ? readTls('operator.tls', operator.tls) : tls;
  const main = await open('listen', config.listen, tls, operator ? 'tenants' : 'everyone');
  let second: Listener | undefined;
  try {
    second = operator && (await open('operator.listen', operator.listen, operatorTls, 'operators'));
  } catch (error) {
    await main.close();
    throw error;
  }

  const stopping = new AbortController();
  void keepSwept(services, stopping.signal);
  void keepIndexed(services, stopping.signal);
  return {
    address: main.address,
    operatorAddress: second?.address,
    async stop() {
      stopping.abort();
      await Promise.all([main.close(), second?.close()]);
    },
  };
}

async function keepSwept({ config, store, log }: Services, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    // A sweep that failed, or met the lease of a server that may have died, is tried again soon.
    let seconds = Math.min(config.purge_interval, RETRY_SECONDS);
    try {
      const { swept, purged, failures } = await store.sweep();
      if (swept) log.info('purge sweep', { purged, failed: failures.length });
      if (swept) seconds = config.purge_interval;
      for (const failure of failures) log.error('purge failed', { error: explain(failure) });
    } catch (error) {
      log.error('purge sweep failed', { error: explain(error) });
    }
    await sleep(seconds * 1000, undefined, { signal }).catch(() => {});
  }
}
