import { createAsset, signObject } from '@strongroom/keymaster';
import { sealMessage } from '@strongroom/keymaster/messages';

/** Signs and stores a credential with none of our checks, as Archon's own wallet does. */
export async function issueUnchecked(issuer, credential) {
  const session = await issuer.session();
  const signed = await signObject(session, credential);
  const data = await sealMessage(session, JSON.stringify(signed), credential.credentialSubject.id, { withHash: true });
  return { did: await createAsset(session, data), signed };
}
