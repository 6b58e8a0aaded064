import { checkOperation, didOf, isJsonObject, isValidDate, NodeError, type Resolution } from '@strongroom/did-cid';
import express, { type Router } from 'express';
import { z } from 'zod';
import type { Gatekeeper } from '../gatekeeper.ts';
import { requireAdminKey } from './access.ts';
import { answerWithJson, parse } from './errors.ts';

const json = express.json({ limit: '4mb' });
const largeJson = express.json({ limit: '256mb' });

const Flag = z
  .string()
  .optional()
  .transform((text) => text === 'true');
const ResolveQuery = z.object({
  versionTime: z.string().optional(),
  versionSequence: z.coerce.number().int().optional(),
  confirm: Flag,
  verify: Flag,
});
const Time = z.string().refine(isValidDate).transform(Date.parse);
const Listing = z
  .object({
    dids: z.array(z.string()),
    updatedAfter: Time,
    updatedBefore: Time,
    confirm: z.boolean(),
    verify: z.boolean(),
    resolve: z.boolean(),
  })
  .partial()
  .default({});
const LISTING_SHAPE = 'expected {dids?, updatedAfter?, updatedBefore?, confirm?, verify?, resolve?}';

export function didRoutes(node: Gatekeeper, adminKey: string | undefined): Router {
  const router = express.Router();
  const admin = requireAdminKey(adminKey);

  router.get('/did/:did', async (request, response) => {
    const options = parse(ResolveQuery, request.query, 'expected one versionTime or one whole versionSequence');
    const resolution = await unlessUnverifiable(node.resolve(request.params.did, options));
    if (resolution) response.json(resolution);
    else response.status(404).json({ error: 'DID not found' });
  });

  router.post('/did', json, async ({ body }, response) => {
    if (body?.type === 'create') return response.json(await node.submit(body));
    try {
      await node.submit(body);
      return response.json(true);
    } catch (error) {
      // Archon's answer to a change that is signed by the wrong key.
      if (error instanceof NodeError && error.code === 'bad_signature') return response.json(false);
      throw error;
    }
  });

  router.post('/did/generate', json, ({ body }, response) => {
    checkOperation(body);
    if (body.type !== 'create') throw new NodeError('invalid_request', 'expected a create operation');
    response.json(didOf(body));
  });

  router.post('/dids', json, async ({ body }, response) => {
    response.json(await list(node, parse(Listing, body, LISTING_SHAPE)));
  });

  router.post('/dids/export', json, async ({ body }, response) => {
    response.json(await node.exportDids(parse(Listing, body, 'expected {dids?}').dids));
  });

  router.post('/dids/import', admin, largeJson, async ({ body }, response) => {
    response.json(await node.importDids(parse(z.array(z.array(z.unknown())), body, 'expected a list of event lists')));
  });

  router.post('/events/process', admin, async (_, response) => {
    response.json(await node.processEvents());
  });

  router.get('/search', async ({ query }, response) => {
    response.json(await node.search(parse(z.string().default(''), query.q, 'expected one q')));
  });

  router.post('/query', json, async ({ body }, response) => {
    if (!isJsonObject(body?.where)) throw new NodeError('invalid_request', '`where` must be an object');
    response.json(await node.query(body.where));
  });

  return router.use('/query', answerWithJson);
}

async function list(node: Gatekeeper, listing: z.infer<typeof Listing>): Promise<string[] | Resolution[]> {
  const { updatedAfter, updatedBefore, confirm, verify, resolve } = listing;
  const dids = listing.dids ?? (await node.dids());
  if (!resolve && updatedAfter === undefined && updatedBefore === undefined) return dids;

  // One history that fails verification leaves out that DID alone.
  const resolutions = verify
    ? await Promise.all(dids.map((did) => unlessUnverifiable(node.resolve(did, { confirm, verify }))))
    : await node.resolveMany(dids, { confirm });
  const isListed = (resolution: Resolution | undefined): resolution is Resolution => {
    if (!resolution) return false;
    const { updated, created } = resolution.didDocumentMetadata;
    const time = new Date(updated ?? created ?? 0).getTime();
    return time > (updatedAfter ?? -Infinity) && time < (updatedBefore ?? Infinity);
  };
  return resolve ? resolutions.filter(isListed) : dids.filter((_, index) => isListed(resolutions[index]));
}

async function unlessUnverifiable(resolving: Promise<Resolution>): Promise<Resolution | undefined> {
  try {
    return await resolving;
  } catch (error) {
    if (error instanceof NodeError && error.message.startsWith('Invalid operation')) return undefined;
    throw error;
  }
}
