import { signObject } from '@strongroom/keymaster';
import { verifyObject } from '@strongroom/keymaster/credentials';
import { z } from 'zod';
import { jsonObject } from '../arguments.ts';
import { tool } from '../tool.ts';

export const signingTools = [
  tool({
    name: 'archon_sign_file',
    description:
      'Signs a JSON object as the current ID and returns it with a `proof`. Nothing is stored. ' +
      'An object shaped like a DID operation is refused. For a credential, use archon_issue_credential.',
    effect: 'read',
    idempotent: false,
    keywords: 'signature document attest',
    input: z.object({ object: jsonObject('What to sign.') }),
    run: ({ object }, { session }) => signObject(session, object),
  }),
  tool({
    name: 'archon_verify_file',
    description:
      'Tells whether a JSON object is unchanged since the DID in its `proof` signed it. A credential must also be ' +
      'signed by its issuer, in force, not revoked and true to its schema. A note says why not.',
    effect: 'read',
    keywords: 'check signature valid authentic document',
    input: z.object({ object: jsonObject('The signed object, with its proof.') }),
    run: ({ object }, { session }) => verifyObject(session, object),
  }),
];
