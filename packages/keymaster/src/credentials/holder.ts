import { isJsonObject, type Resolution } from '@strongroom/did-cid';
import { setAlias, withDid } from '../core/names.ts';
import { revocationOf } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { mergeData } from '../core/update.ts';
import { invalidParameter } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { decryptJson } from '../messages/index.ts';
import { claimsFault, prefetchSchema } from './claims.ts';
import {
  type Credential,
  controllerFault,
  datesFault,
  isCredential,
  openCredential,
  reasonOf,
  refersTo,
  signatureFault,
  subjectOf,
  validityFault,
} from './credential.ts';

export const listCredentials = (session: Session) => session.actor.held ?? [];

/** Gives `null` for encrypted JSON of another kind. */
export async function getCredential(session: Session, ref: string): Promise<Credential | null> {
  const value = await decryptJson(session, ref);
  return isCredential(value) ? value : null;
}

/** `proofValid` is about the signature alone. Whatever else would fail a challenge is noted. */
export async function viewCredential(session: Session, ref: string) {
  const asset = await session.resolve(ref);
  const { credential } = await openCredential(session, asset);
  const [signature, claims] = await Promise.all([
    signatureFault(session, credential).catch(reasonOf),
    claimsFault(session, credential).catch(reasonOf),
  ]);
  const faults = [signature, validityFault(credential, session.now()), controllerFault(credential, asset), claims];
  for (const fault of faults) if (fault) session.note(`This credential would not pass a challenge: ${fault}.`);
  return { credential, proofValid: !signature };
}

/** Throws unless the asset is a credential about the acting ID, signed by its issuer and true to its schema. */
export async function requireAcceptable(session: Session, asset: Resolution): Promise<void> {
  const revocation = revocationOf(asset);
  if (revocation) throw invalidParameter(revocation);
  const { credential } = await openCredential(session, asset);
  if (!refersTo(subjectOf(credential), session.actor.did))
    throw invalidParameter('the credential is about someone else');
  prefetchSchema(session, credential);
  const fault =
    (await signatureFault(session, credential)) ?? datesFault(credential) ?? (await claimsFault(session, credential));
  if (fault) throw invalidParameter(fault);
}

/** Holds a credential, or gives `false` with the reason as a note. Trouble with the node throws. */
export async function acceptCredential(session: Session, ref: string, alias?: string): Promise<boolean> {
  let did: string;
  try {
    did = await session.lookup(ref);
    await requireAcceptable(session, await session.resolve(did));
  } catch (error) {
    session.note(`Not accepted: ${reasonOf(error)}.`);
    return false;
  }
  await session.updateActor((id, wallet) => {
    id.held = withDid(id.held, did);
    if (alias && wallet.aliases?.[alias.trim()] !== did) setAlias(wallet, alias, did);
  });
  return true;
}

const manifestOf = ({ manifest }: JsonObject) => (isJsonObject(manifest) ? manifest : {});

/** What publishing a credential would make public. Without its claims, its proof no longer verifies. */
export async function publicForm(session: Session, ref: string, { reveal }: { reveal: boolean }): Promise<Credential> {
  const { credential } = await openCredential(session, await session.resolve(ref));
  const id = subjectOf(credential);
  if (!refersTo(id, session.actor.did)) throw invalidParameter('only subject can publish a credential');
  return reveal ? credential : { ...credential, credentialSubject: { id } };
}

/** Lists a credential on the acting ID's public document. */
export async function publishCredential(session: Session, ref: string, options: { reveal: boolean }) {
  const did = await session.lookup(ref);
  const entry = await publicForm(session, did, options);
  await mergeData(session, session.actor.did, (data) => ({ manifest: { ...manifestOf(data), [did]: entry } }));
  return entry;
}

export async function unpublishCredential(session: Session, ref: string): Promise<void> {
  const did = await session.lookup(ref);
  await mergeData(session, session.actor.did, (data) => {
    const { [did]: entry, ...manifest } = manifestOf(data);
    if (!entry) throw invalidParameter('did (it is not in the manifest)');
    return { manifest };
  });
}
