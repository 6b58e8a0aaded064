import { once } from 'node:events';
import { Agent, createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { milliseconds } from '../measure.ts';

export interface NodeProxy extends AsyncDisposable {
  url: string;
  /** Times `work` while holding back each request to the node for `delay` milliseconds. */
  observe(delay: number, work: () => Promise<unknown>): Promise<{ time: number; requests: number }>;
}

/** Stands between a wallet and its node, to count requests and play the part of a network. */
export async function startProxy(nodeUrl: string): Promise<NodeProxy> {
  const agent = new Agent({ keepAlive: true, timeout: 2000 });
  let current = { delay: 0, requests: 0 };

  const server = createServer(async (incoming, outgoing) => {
    current.requests++;
    if (current.delay) await sleep(current.delay);
    const headers = { ...incoming.headers, host: new URL(nodeUrl).host };
    const onward = request(nodeUrl, { agent, method: incoming.method, path: incoming.url, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    incoming.pipe(onward.on('error', (error) => outgoing.destroy(error)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async observe(delay, work) {
      current = { delay, requests: 0 };
      const time = await milliseconds(work);
      const { requests } = current;
      current = { delay: 0, requests: 0 };
      return { time, requests };
    },
    async [Symbol.asyncDispose]() {
      agent.destroy();
      server.close().closeAllConnections();
    },
  };
}
