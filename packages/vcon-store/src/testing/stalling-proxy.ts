import { once } from 'node:events';
import { createServer, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** An HTTP proxy on loopback, to put in front of a test's S3 server. It can leave a read unanswered. */
export async function startStallingProxy(target: string) {
  let stall: { tenant: string; resolve(response: ServerResponse): void } | undefined;
  const server = createServer((incoming, response) => {
    const { method, headers, url = '' } = incoming;
    if (stall && method === 'GET' && url.includes(`/tenants/${stall.tenant}/`)) {
      stall.resolve(response);
      stall = undefined;
      return;
    }
    const forwarded = request(new URL(url, target), { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    incoming.pipe(forwarded.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Resolves, when the tenant next reads a body, to that request's response, which stays unwritten. */
    stallNextRead: (tenant: string) =>
      new Promise<ServerResponse>((resolve) => {
        stall = { tenant, resolve };
      }),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
