import { createChallenge, createResponse, verifyResponse } from '@strongroom/keymaster/challenges';
import { z } from 'zod';
import { jsonObject, newAsset, ref, registry, validUntil } from '../arguments.ts';
import { askFirst } from '../guards.ts';
import { tool } from '../tool.ts';
import { presentQuestion } from './disclosures.ts';

export const challengeTools = [
  tool({
    name: 'archon_create_challenge',
    description:
      'Asks someone to prove who they are and, optionally, which credentials they hold. ' +
      'Gives a DID for them to answer within an hour with archon_create_response.',
    effect: 'write',
    keywords: 'login authenticate sign in request proof identity',
    input: z.object({
      challenge: jsonObject(
        'What to ask for: {"credentials":[{"schema":DID,"issuers":[DID]}]}. Without issuers, a credential from ' +
          'anyone passes, even from the responder. Default: only proof of identity.',
      ).optional(),
      ...newAsset,
    }),
    run: ({ challenge, ...options }, { session }) => createChallenge(session, challenge, options),
  }),
  tool({
    name: 'archon_create_challenge_cc',
    description:
      'Makes a challenge for one credential of a schema, from any issuer, even the responder. ' +
      'To name the issuers you trust, use archon_create_challenge.',
    effect: 'write',
    keywords: 'request proof ask show certificate type',
    input: z.object({ did: ref('The schema'), ...newAsset }),
    run: ({ did, ...options }, { session }) => createChallenge(session, { credentials: [{ schema: did }] }, options),
  }),
  tool({
    name: 'archon_create_response',
    description:
      "Answers a challenge as the current ID and gives the response's DID. " +
      'Each held credential that the challenge asks for is disclosed, whole, to whoever made it. A note names any that is missing.',
    effect: 'write',
    keywords: 'login authenticate prove identity present credentials reply',
    guard: askFirst(({ challenge }, { session }) => presentQuestion(session, challenge)),
    input: z.object({ challenge: ref('The challenge'), registry, validUntil }),
    run: ({ challenge, ...options }, { session }) => createResponse(session, challenge, options),
  }),
  tool({
    name: 'archon_verify_response',
    description:
      "Checks a response to one of the current ID's challenges. match is true only if every requested credential " +
      'is genuine, in force and about the responder; notes name what is missing. challenge says which challenge was answered.',
    effect: 'read',
    keywords: 'validate login proof presentation authenticate answer',
    provenance: 'member',
    input: z.object({ response: ref('The response') }),
    run: ({ response }, { session }) => verifyResponse(session, response),
  }),
];
