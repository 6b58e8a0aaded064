// Credentials as messages of the Issue Credential protocol, version 3.0.
import { hashJson } from '@strongroom/did-cid';
import { z } from 'zod';
import type { Session } from '../core/session.ts';
import { reasonOf } from '../credentials/credential.ts';
import { acceptCredential, getCredential } from '../credentials/index.ts';
import { invalidParameter } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { sendDidcomm } from './send.ts';

const ISSUE_CREDENTIAL = 'https://didcomm.org/issue-credential/3.0/issue-credential';
const FORMAT = 'aries/ld-proof-vc@v1.0';
const ATTACHMENT_ID = 'vc-1';

const Delivery = z.object({
  body: z.object({ credential_did: z.string().startsWith('did:cid:') }),
  attachments: z.tuple([z.object({ data: z.object({ json: z.record(z.string(), z.unknown()) }) })], z.unknown()),
});

/** Sends a credential that the acting ID can open, claims and all. */
export async function sendCredentialDidcomm(
  session: Session,
  ref: string,
  to: string | string[],
  { comment, anoncrypt }: { comment?: string | undefined; anoncrypt?: boolean | undefined } = {},
): Promise<string[]> {
  const did = await session.lookup(ref);
  const credential = await getCredential(session, did);
  if (!credential) throw invalidParameter('did is not a credential');
  const message = {
    type: ISSUE_CREDENTIAL,
    body: { comment, credential_did: did, formats: [{ attach_id: ATTACHMENT_ID, format: FORMAT }] },
    attachments: [{ id: ATTACHMENT_ID, media_type: 'application/json', format: FORMAT, data: { json: credential } }],
  };
  return sendDidcomm(session, message, to, { anoncrypt });
}

/** Holds the credential that a message names, provided that it is the very one that the message shows. */
export async function acceptCredentialDidcomm(session: Session, message: JsonObject): Promise<boolean> {
  const decline = (reason: string) => {
    session.note(`Not accepted: ${reason}`);
    return false;
  };
  const delivery = Delivery.safeParse(message).data;
  if (!delivery) return decline('the message has no body.credential_did, or no credential attached');
  const did = delivery.body.credential_did;
  const stored = await getCredential(session, did).catch(reasonOf);
  if (typeof stored === 'string') return decline(`its credential_did cannot be opened (${stored})`);
  if (!stored) return decline('its credential_did is not a credential that the current ID can open');
  if (hashJson(stored) !== hashJson(delivery.attachments[0].data.json))
    return decline('the attachment differs from the credential that it names');
  return acceptCredential(session, did);
}
