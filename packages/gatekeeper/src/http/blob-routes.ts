import { MAX_BLOB_BYTES, NodeError } from '@strongroom/did-cid';
import express, { type Router } from 'express';
import type { Gatekeeper } from '../gatekeeper.ts';

const MEDIA_TYPES = {
  data: 'application/octet-stream',
  stream: 'application/octet-stream',
  text: 'text/plain',
  json: 'application/json',
};

/** The `ipfs` routes. As from a Gatekeeper, a CID is answered as bare text. */
export function blobRoutes(node: Gatekeeper): Router {
  const router = express.Router();

  router.post(
    ['/data', '/text', '/stream'],
    express.raw({ type: () => true, limit: MAX_BLOB_BYTES }),
    async ({ body }, response) => {
      response.type('text').send(await node.putBlob(body ?? new Uint8Array()));
    },
  );

  router.post('/json', express.json({ limit: '4mb' }), async ({ body }, response) => {
    if (body === undefined) throw new NodeError('invalid_request', 'expected a body of type application/json');
    response.type('text').send(await node.putJson(body));
  });

  for (const [kind, mediaType] of Object.entries(MEDIA_TYPES)) {
    router.get(`/${kind}/:cid`, async ({ params }, response) => {
      const content = await node.getBlob(params.cid);
      response.type(mediaType).end(content);
    });
  }
  return router;
}
