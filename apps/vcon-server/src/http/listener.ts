import { once } from 'node:events';
import { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { createSecureContext } from 'node:tls';
import type { Express } from 'express';
import { type Address, formatAddress } from '../config/address.ts';
import { readCertificates, readSecretFile } from '../config/files.ts';
import type { Config } from '../config/server.ts';

/** How long a stop waits for requests in flight. */
const STOP_GRACE_MS = 25_000;

export interface ListenerOptions {
  /** The setting that gives the address, for messages. */
  name: 'listen' | 'operator.listen';
  address: Address;
  tls: { cert: Buffer; key: Buffer };
  limits: Config['limits'];
  /** Called for each connection turned away at `limits.connections`. */
  onFull(): void;
}

export interface Listener {
  address: Address;
  /** Stops accepting, and resolves once the requests in flight are answered. */
  close(): Promise<void>;
}

export function readTls(table: string, files: Config['tls']): ListenerOptions['tls'] {
  const pair = { cert: readCertificates(`${table}.cert`, files.cert), key: readSecretFile(`${table}.key`, files.key) };
  try {
    createSecureContext(pair);
  } catch {
    throw new Error(`${table}.key: ${files.key} is not the unencrypted PEM key of the certificate in ${files.cert}.`);
  }
  return pair;
}

export async function listen(app: Express, { name, address, tls, limits, onFull }: ListenerOptions): Promise<Listener> {
  const { read, handshake, first_head, head, idle } = limits.timeouts;
  const server = createServer({
    ...tls,
    ...messageClassesOf(app),
    minVersion: 'TLSv1.2',
    handshakeTimeout: handshake * 1000,
    headersTimeout: head * 1000,
    keepAliveTimeout: idle * 1000,
    // The body reader answers a slow sender itself. This ends one who keeps sending after a refusal.
    requestTimeout: (head + read) * 1000,
    connectionsCheckingInterval: 1000,
  });
  server.maxConnections = limits.connections;
  server.on('drop', onFull);

  const unused = new Set<Socket>();
  server.on('secureConnection', (socket) => {
    unused.add(socket);
    const timer = setTimeout(() => unused.has(socket) && socket.destroy(), first_head * 1000);
    socket.once('close', () => {
      unused.delete(socket);
      clearTimeout(timer);
    });
  });

  const serve = (request: IncomingMessage, response: ServerResponse) => {
    unused.delete(request.socket);
    if (!server.listening) response.shouldKeepAlive = false;
    app(request, response);
  };
  // With a listener for `Expect: 100-continue`, a body is invited only once its sender has shown a key.
  server.on('request', serve).on('checkContinue', serve);

  await once(server.listen(address), 'listening').catch((error) => {
    throw new Error(`${name}: ${describeListenError(error, formatAddress(address))}`);
  });

  return {
    address: { host: address.host, port: (server.address() as AddressInfo).port },
    async close() {
      const sweep = setInterval(() => {
        server.closeIdleConnections();
        for (const socket of unused) socket.destroy();
      }, 20);
      const deadline = setTimeout(() => server.closeAllConnections(), STOP_GRACE_MS);
      await once(server.close(), 'close');
      clearInterval(sweep);
      clearTimeout(deadline);
    },
  };
}

/**
 * Express changes the prototype of each request and response, which slows every later use of them severalfold.
 * Objects born with those prototypes leave it nothing to change.
 */
function messageClassesOf(app: Express) {
  class Request extends IncomingMessage {}
  class Response<Incoming extends IncomingMessage> extends ServerResponse<Incoming> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request);
  app.response = Object.setPrototypeOf(Response.prototype, app.response);
  return { IncomingMessage: Request, ServerResponse: Response };
}

function describeListenError({ code, message }: NodeJS.ErrnoException, address: string): string {
  if (code !== 'EADDRINUSE') return `cannot listen on ${address}: ${message}`;
  return `${address} is already in use. Stop the program that has it, or choose another port: in the configuration, or with \`serve --listen 127.0.0.1:<port>\`.`;
}
