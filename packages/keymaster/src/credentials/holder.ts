import { isJsonObject, type Resolution } from '@strongroom/did-cid';
import { setAlias, withDid } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { mergeData } from '../core/update.ts';
import { invalidParameter, WalletError } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { decryptJson } from '../messages/index.ts';
import {
  type Credential,
  isCredential,
  isInForce,
  isSignedByIssuer,
  names,
  openCredential,
  subjectOf,
} from './credential.ts';

export const listCredentials = (session: Session) => session.actor.held ?? [];

/** Gives `null` for encrypted JSON of another kind. */
export async function getCredential(session: Session, ref: string): Promise<Credential | null> {
  const value = await decryptJson(session, ref);
  return isCredential(value) ? value : null;
}

export async function viewCredential(session: Session, ref: string) {
  const { credential } = await openCredential(session, await session.resolve(ref));
  if (!isInForce(credential, session.now())) session.note('This credential has expired or is not yet valid.');
  return { credential, proofValid: await isSignedByIssuer(session, credential) };
}

/** Throws unless the asset is a credential about the acting ID, signed by its issuer. */
export async function requireAcceptable(session: Session, asset: Resolution): Promise<void> {
  const { credential } = await openCredential(session, asset);
  if (!names(subjectOf(credential), session.actor.did)) throw invalidParameter('the credential is about someone else');
  if (!(await isSignedByIssuer(session, credential)))
    throw invalidParameter('the credential is not signed by its issuer');
}

/** Holds a credential, or gives `false` with the reason as a note. Trouble with the node throws. */
export async function acceptCredential(session: Session, ref: string, alias?: string): Promise<boolean> {
  let did: string;
  try {
    did = await session.lookup(ref);
    await requireAcceptable(session, await session.resolve(did));
  } catch (error) {
    if (!(error instanceof WalletError)) throw error;
    session.note(`Not accepted. ${error.message}`);
    return false;
  }
  await session.updateActor((id, wallet) => {
    id.held = withDid(id.held, did);
    if (alias && wallet.aliases?.[alias.trim()] !== did) setAlias(wallet, alias, did);
  });
  return true;
}

const manifestOf = ({ manifest }: JsonObject) => (isJsonObject(manifest) ? manifest : {});

/** Lists a credential on the acting ID's public document. Without its claims, its proof no longer verifies. */
export async function publishCredential(session: Session, ref: string, { reveal }: { reveal: boolean }) {
  const did = await session.lookup(ref);
  const { credential } = await openCredential(session, await session.resolve(did));
  const id = subjectOf(credential);
  if (!names(id, session.actor.did)) throw invalidParameter('only subject can publish a credential');
  const entry = reveal ? credential : { ...credential, credentialSubject: { id } };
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
