import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import express, { type RequestHandler } from 'express';
import type { Gatekeeper } from '../gatekeeper.ts';
import { refuseBrowsers } from './access.ts';
import { blobRoutes } from './blob-routes.ts';
import { didRoutes } from './did-routes.ts';
import { answerWithJson, answerWithText } from './errors.ts';
import { relayRoutes } from './relay-routes.ts';

const HOST = '127.0.0.1';

export interface ServeOptions {
  /** 0 takes any free port. */
  port: number;
  /** Opens `dids/import` and `events/process` to callers who send it as `X-Archon-Admin-Key`. */
  adminKey?: string | undefined;
}

export interface Serving {
  url: string;
  /** Stops listening. The node stays open. */
  close(): Promise<void>;
}

/** Serves a node on loopback, with the routes of Archon's Gatekeeper and DIDComm relay. */
export async function serve(node: Gatekeeper, { port, adminKey }: ServeOptions): Promise<Serving> {
  const server = createServer().listen(port, HOST);
  await once(server, 'listening');
  const url = `http://${HOST}:${(server.address() as AddressInfo).port}`;
  const close = async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  try {
    node.relay.addEndpoint(`${url}/didcomm`);
  } catch (error) {
    await close();
    throw error;
  }
  server.on('request', application(node, url, adminKey));
  return { url, close };
}

function application(node: Gatekeeper, url: string, adminKey: string | undefined) {
  const about = express
    .Router()
    .get('/ready', (_, response) => response.json(true))
    .get('/version', async (_, response) => response.json(await node.version()))
    .get('/status', async (_, response) => response.json(await node.status()))
    .get('/registries', async (_, response) => response.json(await node.registries()))
    .get('/block/:registry/:block', async (_, response) => response.json(await node.latestBlock()))
    .get('/capabilities', (_, response) =>
      response.json({ didcomm: true, lightning: false, names: false, explorer: false }),
    )
    .get('/didcomm-endpoint', (_, response) => response.json({ endpoint: `${url}/didcomm` }));

  return express()
    .disable('x-powered-by')
    .disable('etag')
    .use(refuseBrowsers)
    .use('/api/v1/ipfs', blobRoutes(node))
    .use('/api/v1', didRoutes(node, adminKey), about)
    .use('/didcomm/api/v1', relayRoutes(node.relay), answerWithJson)
    .use(['/api/v1/lightning', '/invoice'], notEnabled('Lightning'))
    .use(['/names', '/.well-known'], notEnabled('Name resolution'))
    .use(((_, response) => response.status(404).json({ message: 'Endpoint not found' })) satisfies RequestHandler)
    .use(answerWithText);
}

function notEnabled(service: string): RequestHandler {
  return (_, response) => response.status(501).json({ error: `${service} is not enabled on this node` });
}
