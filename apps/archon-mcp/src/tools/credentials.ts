import {
  acceptCredential,
  bindCredential,
  getCredential,
  issueCredential,
  listCredentials,
  listIssued,
  publishCredential,
  revokeCredential,
  unpublishCredential,
  updateCredential,
  viewCredential,
} from '@strongroom/keymaster/credentials';
import { z } from 'zod';
import { alias, jsonObject, newAsset, ownId, ref, validUntil } from '../arguments.ts';
import { askFirst, confirm, reveal } from '../guards.ts';
import { done, tool } from '../tool.ts';
import { changeSubjectQuestion, publishQuestion } from './disclosures.ts';

const did = ref('The credential');

/** The credential and its subject are open: what they hold beyond these members is the issuer's claims. */
const credential = z.looseObject({
  '@context': z.array(z.string()).describe('Its JSON-LD contexts.'),
  type: z.array(z.string()).describe('Its types.'),
  issuer: z.string().describe('The DID of the current ID.'),
  validFrom: z.string().describe('When it takes effect.'),
  validUntil,
  credentialSchema: z
    .object({ id: z.string(), type: z.literal('JsonSchema') })
    .optional()
    .describe("Its schema's DID."),
  credentialSubject: z.looseObject({ id: z.string() }).describe("The subject's DID and the claims."),
});

export const credentialTools = [
  tool({
    name: 'archon_bind_credential',
    description:
      'Drafts a credential from the current ID about a subject. Nothing is signed or stored: ' +
      'pass the result to archon_issue_credential.',
    effect: 'read',
    keywords: 'prepare draft fill certificate badge diploma attestation',
    input: z.object({
      schema: ref('The schema'),
      subject: ref('Who it is about'),
      claims: jsonObject('What it says of the subject. Default: each field of the schema as "TBD".').optional(),
      validFrom: z.string().optional().describe('When it takes effect, as an ISO 8601 time. Default: now.'),
      validUntil,
    }),
    run: (binding, { session }) => bindCredential(session, binding),
  }),
  tool({
    name: 'archon_issue_credential',
    description:
      'Signs a credential as the current ID, encrypts it for its subject and gives its DID. ' +
      'Its claims must fit its schema. The subject then takes it with archon_accept_credential.',
    effect: 'write',
    keywords: 'grant award certify attest certificate badge diploma licence',
    input: z.object({ credential: jsonObject('The credential, as archon_bind_credential drafts it.'), ...newAsset }),
    run: ({ credential, ...options }, { session }) => issueCredential(session, credential, options),
  }),
  tool({
    name: 'archon_list_issued',
    description: 'Lists the DIDs of the credentials that an ID has issued and not revoked.',
    effect: 'read',
    keywords: 'granted awarded given out certificates badges',
    input: z.object({ issuer: ownId('The issuer') }),
    run: ({ issuer }, { session }) => listIssued(session.as(issuer)),
  }),
  tool({
    name: 'archon_update_credential',
    description: 'Replaces a credential that the current ID issued with a newly signed one under the same DID.',
    effect: 'destructive',
    keywords: 'amend correct renew extend reissue certificate claims',
    guard: askFirst(({ did, credential }, { session }) => changeSubjectQuestion(session, did, credential)),
    input: z.object({ did, credential: credential.describe('The whole new credential.') }),
    run: ({ did, credential }, { session }) => done(updateCredential(session, did, credential)),
  }),
  tool({
    name: 'archon_revoke_credential',
    description: 'Withdraws a credential for good, as its issuer. It can no longer be read or pass a challenge.',
    effect: 'destructive',
    keywords: 'cancel invalidate annul take back certificate badge',
    guard: confirm('Agrees to revoke the credential, which cannot be undone.'),
    input: z.object({ did }),
    run: ({ did }, { session }) => done(revokeCredential(session, did)),
  }),
  tool({
    name: 'archon_accept_credential',
    description:
      'Keeps a credential for answering challenges. Gives false unless it is about the current ID, ' +
      'signed by its issuer and true to its schema.',
    effect: 'write',
    idempotent: true,
    keywords: 'receive hold claim save import certificate badge',
    input: z.object({ did, alias: alias.describe('A local name for it, up to 32 characters.') }),
    run: ({ did, alias }, { session }) => acceptCredential(session, did, alias),
  }),
  tool({
    name: 'archon_list_credentials',
    description: 'Lists the DIDs of the credentials that an ID has accepted. Some may have been revoked since.',
    effect: 'read',
    keywords: 'my held received certificates badges diplomas',
    input: z.object({ id: ownId('The holder') }),
    run: ({ id }, { session }) => listCredentials(session.as(id)),
  }),
  tool({
    name: 'archon_get_credential',
    description:
      'Decrypts a credential that the current ID issued or received, or gives null for other JSON. ' +
      'To check its signature as well, use archon_view_credential.',
    effect: 'read',
    keywords: 'read show open certificate claims',
    provenance: 'block',
    input: z.object({ did }),
    run: ({ did }, { session }) => getCredential(session, did),
  }),
  tool({
    name: 'archon_view_credential',
    description: 'Decrypts a credential and tells whether its issuer really signed it. Notes give any other fault.',
    effect: 'read',
    keywords: 'verify check genuine authentic valid proof certificate',
    provenance: 'member',
    input: z.object({ did }),
    run: ({ did }, { session }) => viewCredential(session, did),
  }),
  tool({
    name: 'archon_publish_credential',
    description: "Shows on the current ID's public document that it holds a credential, with the claims left out.",
    effect: 'write',
    idempotent: true,
    keywords: 'display advertise profile manifest badge',
    guard: askFirst(({ did }, { session }) => publishQuestion(session, did, { reveal: false })),
    provenance: 'block',
    input: z.object({ did }),
    run: ({ did }, { session }) => publishCredential(session, did, { reveal: false }),
  }),
  tool({
    name: 'archon_reveal_credential',
    description: "Puts a whole credential, claims included, on the current ID's public document for anyone to verify.",
    effect: 'write',
    idempotent: true,
    keywords: 'disclose make public profile manifest badge details',
    guard: reveal(
      "Agrees to make the claims public. They stay in the DID's history for good.",
      ({ did }, { session }) => publishQuestion(session, did, { reveal: true }),
    ),
    provenance: 'block',
    input: z.object({ did }),
    run: ({ did }, { session }) => publishCredential(session, did, { reveal: true }),
  }),
  tool({
    name: 'archon_unpublish_credential',
    description: "Takes a credential off the current ID's public document. Earlier versions still show it.",
    effect: 'write',
    keywords: 'hide remove from profile manifest badge',
    input: z.object({ did }),
    async run({ did }, { session }) {
      await unpublishCredential(session, did);
      return `OK credential ${did} removed from manifest`;
    },
  }),
];
