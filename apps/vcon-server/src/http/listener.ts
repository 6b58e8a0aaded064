import { createPrivateKey, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { createSecureContext } from 'node:tls';
import type { Express } from 'express';
import { type Address, formatAddress } from '../config/address.ts';
import { readCertificates, readSecretFile } from '../config/files.ts';
import type { Config } from '../config/server.ts';
import { Connections } from './connections.ts';

/** How long a stop waits for requests in flight. */
const STOP_GRACE_MS = 25_000;
/** Node's default of 511 overflows in a burst, and a dropped connection is only tried again seconds later. */
const ACCEPT_QUEUE = 4096;
const MIN_TLS = 'TLSv1.2';

export interface ListenerOptions {
  /** The setting that gives the address, for messages. */
  name: 'listen' | 'operator.listen';
  address: Address;
  tls: { cert: Buffer; key: Buffer };
  limits: Config['limits'];
  /** Called for each connection that arrives when `limits.connections` are open. */
  onFull(): void;
}

export interface Listener {
  address: Address;
  connections: { size: number };
  /** For the connections that open from now on. */
  useCertificate(tls: ListenerOptions['tls']): void;
  /** Stops accepting, and resolves once the requests in flight are answered. */
  close(): Promise<void>;
}

export function readTls(table: string, files: Config['tls']): ListenerOptions['tls'] {
  const pair = { cert: readCertificates(`${table}.cert`, files.cert), key: readSecretFile(`${table}.key`, files.key) };
  try {
    createSecureContext(pair);
    // That lets an RSA key pass beside an ECDSA certificate, and then no handshake succeeds.
    if (new X509Certificate(pair.cert).checkPrivateKey(createPrivateKey(pair.key))) return pair;
  } catch {
    // OpenSSL's reason would not tell an operator more than the message below.
  }
  throw new Error(`${table}.key: ${files.key} is not the unencrypted PEM key of the certificate in ${files.cert}.`);
}

export async function listen(app: Express, { name, address, tls, limits, onFull }: ListenerOptions): Promise<Listener> {
  const { handshake, head, idle } = limits.timeouts;
  const server = createServer({
    ...tls,
    ...messageClassesOf(app),
    minVersion: MIN_TLS,
    handshakeTimeout: handshake * 1000,
    headersTimeout: head * 1000,
    keepAliveTimeout: idle * 1000,
    // A steady upload may take any time. body.ts limits a slow one.
    requestTimeout: 0,
    highWaterMark: 64 * 1024,
    connectionsCheckingInterval: 1000,
  });
  const connections = new Connections(server, limits, onFull);

  const serve = (request: IncomingMessage, response: ServerResponse) => {
    if (!server.listening) response.shouldKeepAlive = false;
    connections.admit(response, () => app(request, response));
  };
  // With a listener for `Expect: 100-continue`, a body is invited only once its sender has shown a key.
  server.on('request', serve).on('checkContinue', serve);

  await once(server.listen({ ...address, backlog: ACCEPT_QUEUE }), 'listening').catch((error) => {
    throw new Error(`${name}: ${describeListenError(error, formatAddress(address))}`);
  });

  return {
    address: { host: address.host, port: (server.address() as AddressInfo).port },
    connections,
    useCertificate: (pair) => server.setSecureContext({ ...pair, minVersion: MIN_TLS }),
    async close() {
      const sweep = setInterval(() => {
        server.closeIdleConnections();
        connections.closeUnused();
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
 * These classes have Express's prototypes from the start, so it changes nothing.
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
