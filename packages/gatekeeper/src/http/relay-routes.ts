import type { DidcommRelay } from '@strongroom/did-cid';
import express, { type Router } from 'express';
import { z } from 'zod';
import { MAX_ENVELOPE_BYTES } from '../relay.ts';
import { parse } from './errors.ts';

const Auth = z.object({ did: z.string().min(1), challenge: z.string().min(1), signature: z.string().min(1) });
const Envelope = z.union([z.string(), z.looseObject({}).transform((envelope) => JSON.stringify(envelope))]);

export function relayRoutes(relay: DidcommRelay): Router {
  const auth = (body: unknown) => parse(Auth, body, 'did, challenge and signature are required');
  const envelope = (value: unknown) => parse(Envelope, value, 'a DIDComm envelope is required');

  return express
    .Router()
    .use(express.json({ limit: MAX_ENVELOPE_BYTES }), express.text({ type: () => true, limit: MAX_ENVELOPE_BYTES }))
    .get('/challenge', async (_, response) => {
      response.json({ challenge: await relay.challenge() });
    })
    .post('/messages', async ({ body }, response) => {
      response.json({ ids: await relay.post(envelope(body?.message ?? body)) });
    })
    .post('/messages/fetch', async ({ body }, response) => {
      response.json({ messages: await relay.fetch(auth(body)) });
    })
    .post('/messages/remove', async ({ body }, response) => {
      const removed = await relay.remove(auth(body), parse(z.array(z.string()), body.ids, 'ids array is required'));
      response.json({ removed });
    })
    .post('/deliver', async ({ body }, response) => {
      const ids = await relay.deliver(
        auth(body),
        parse(z.string(), body.endpoint, 'endpoint is required'),
        envelope(body.message),
      );
      response.json({ ids });
    });
}
