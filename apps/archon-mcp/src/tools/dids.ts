import type { ResolveOptions } from '@strongroom/did-cid';
import { annotate, resolveVersion, revokeDid, type Session } from '@strongroom/keymaster';
import { changeRegistry } from '@strongroom/keymaster/ids';
import { z } from 'zod';
import { jsonObject, ref, version } from '../arguments.ts';
import { confirm } from '../guards.ts';
import { done, tool } from '../tool.ts';
import { revokeQuestion } from './questions.ts';

const list = (description: string) => z.array(z.unknown()).optional().describe(description);

const resolution = z.looseObject({
  didDocument: z
    .looseObject({
      id: z.string().optional().describe('The DID.'),
      controller: z.string().optional().describe("An asset's owner."),
      verificationMethod: list('Public keys.'),
      authentication: list('Keys that log in.'),
      assertionMethod: list('Keys that sign.'),
      keyAgreement: list('DIDComm keys.'),
      service: list('Endpoints.'),
    })
    .optional()
    .describe('The W3C document.'),
  didDocumentMetadata: jsonObject('Its version, times and state.').optional(),
  didResolutionMetadata: jsonObject('When it was retrieved.').optional(),
  didDocumentData: z.unknown().optional().describe('The data that it carries.'),
  didDocumentRegistration: z.unknown().optional().describe('Its type and registry.'),
});

async function resolve(session: Session, did: string, options: ResolveOptions) {
  const annotated = annotate(session, await resolveVersion(session, did, options));
  return { ...annotated, didDocument: { ...annotated.didDocument } };
}

export const didTools = [
  tool({
    name: 'archon_resolve_did',
    description: 'Gives the document of any DID, with its keys, services, owner, data and version.',
    effect: 'read',
    provenance: 'member',
    keywords: 'look up who owns public key inspect',
    input: z.object({ did: ref('What to resolve'), ...version }),
    output: resolution,
    run: ({ did, ...options }, { session }) => resolve(session, did, options),
  }),
  tool({
    name: 'archon_resolve_did_version',
    description: 'Gives the document of a DID as it was at one version.',
    effect: 'read',
    provenance: 'member',
    keywords: 'history earlier previous old',
    input: z.object({ did: ref('What to resolve'), version: z.int().describe('The version, counting from 1.') }),
    output: resolution,
    run: ({ did, version }, { session }) => resolve(session, did, { versionSequence: version }),
  }),
  tool({
    name: 'archon_resolve_id',
    description: 'Gives the DID and document of the current ID, or of another.',
    effect: 'read',
    provenance: 'member',
    keywords: 'my did identity profile',
    input: z.object({ id: ref('Another ID').optional(), ...version }),
    run: ({ id, ...options }, { session }) => resolve(session, id || session.actor.did, options),
  }),
  tool({
    name: 'archon_revoke_did',
    description:
      'Deactivates an ID or asset of this wallet for good. Its earlier versions stay readable, ' +
      "and a revoked ID's assets can never be changed again.",
    effect: 'destructive',
    keywords: 'delete destroy disable',
    guard: confirm('This cannot be undone.', revokeQuestion),
    input: z.object({ did: ref('What to revoke') }),
    run: ({ did }, { session }) => done(revokeDid(session, did)),
  }),
  tool({
    name: 'archon_change_registry',
    description: 'Moves an ID or asset of this wallet to another registry, which records its later changes.',
    effect: 'destructive',
    idempotent: true,
    keywords: 'migrate network chain',
    guard: confirm('A public registry keeps what it is given for good.'),
    input: z.object({
      id: ref('What to move'),
      registry: z.string().describe('One of those that archon_list_registries gives.'),
    }),
    run: ({ id, registry }, { session }) => done(changeRegistry(session, id, registry)),
  }),
];
