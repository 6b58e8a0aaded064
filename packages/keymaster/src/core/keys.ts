import { addProof, type DidDocument, type Proof, type PublicJwk, type Signed } from '@strongroom/did-cid';
import type { KeyPair } from '../crypto/cipher.ts';
import { keymasterError } from '../errors.ts';
import type { IdInfo } from '../store/forms.ts';
import { findId } from './names.ts';
import { versionOf } from './resolver.ts';
import type { Session } from './session.ts';

/** How far past the stored index to look: the wallet may be an old copy, or have crashed in mid-rotation. */
const LOOKAHEAD = 8;
const MAX_INDEX = 2 ** 31 - 1;

export interface Signer extends KeyPair {
  /** `<DID>#key-N`, as a proof names it. */
  verificationMethod: string;
}

export interface IdSigner extends Signer {
  index: number;
}

/** The only key of a document that anyone signs with or encrypts to. */
export function publicKeyOf(document: DidDocument): PublicJwk {
  const [method] = document.verificationMethod ?? [];
  if (!method) throw keymasterError('The DID document does not contain any verification methods.');
  const key = method.publicKeyJwk;
  if (!key) throw keymasterError('The publicKeyJwk is missing in the first verification method.');
  if (key.kty !== 'EC' || key.crv !== 'secp256k1' || !key.y) {
    throw keymasterError('The first verification method is not a secp256k1 key.');
  }
  return { kty: key.kty, crv: key.crv, x: key.x, y: key.y };
}

/**
 * Where to find a party's keys and services. An asset has none, whatever its owner wrote: a stranger's poll gets an
 * alias of the stranger's choosing, and must not pass for the person of that name.
 */
export async function agentDocument(session: Session, ref: string, options?: { confirm: true }): Promise<DidDocument> {
  const did = await session.lookup(ref);
  const present = await session.resolve(did, options);
  // An update can rewrite the type as well, so behind an alias only the first version is believed.
  const isAliased = Object.values(session.wallet.aliases ?? {}).includes(did);
  const hasChanged = versionOf(present) > 1;
  const first = isAliased && hasChanged ? await session.resolve(did, { versionSequence: 1 }) : present;
  return first.didDocumentRegistration?.type === 'asset' ? {} : present.didDocument;
}

/** The key to encrypt to for a ref: its confirmed one. */
export async function encryptionKeyOf(session: Session, ref: string): Promise<PublicJwk> {
  return publicKeyOf(await agentDocument(session, ref, { confirm: true }));
}

function* indexesOf({ index }: IdInfo): Generator<number> {
  for (let earlier = index; earlier >= 0; earlier--) yield earlier;
  for (let step = 1; step <= LOOKAHEAD; step++) yield index + step;
}

/** Every key that the acting ID may have been sent something under, likeliest first. For `unseal`. */
export function* decryptionKeys(session: Session): Generator<KeyPair> {
  const { actor, keys } = session;
  for (const index of indexesOf(actor)) yield keys.signing(actor.account, index);
}

/** The key of `id` that a version of its document publishes, or `undefined` if it is not from this wallet. */
export function matchSigner(session: Session, id: IdInfo, document: DidDocument): IdSigner | undefined {
  const { x, y } = publicKeyOf(document);
  const keyId = document.verificationMethod?.[0]?.id ?? '#key-1';
  const named = Number(/#key-([1-9]\d*)$/.exec(keyId)?.[1]) - 1;
  for (const index of [...(named <= MAX_INDEX ? [named] : []), ...indexesOf(id)]) {
    const key = session.keys.signing(id.account, index);
    if (key.publicJwk.x === x && key.publicJwk.y === y) return { ...key, index, verificationMethod: id.did + keyId };
  }
  return undefined;
}

/** `matchSigner` for the acting ID, where no match is an error. */
export function signerIn(session: Session, document: DidDocument): IdSigner {
  const signer = matchSigner(session, session.actor, document);
  if (!signer) throw keymasterError(`addProof: no keypair (the key of ${session.actor.did} is not from this wallet)`);
  return signer;
}

/**
 * The acting ID's signing key. Assets and credentials are checked against the `confirmed` one; an agent's own updates
 * and a relay's challenges against the `latest`. They differ while a rotation awaits confirmation.
 */
export async function signingKey(session: Session, view: 'confirmed' | 'latest' = 'confirmed'): Promise<IdSigner> {
  const { didDocument } = await session.resolve(session.actor.did, { confirm: view === 'confirmed' });
  return signerIn(session, didDocument);
}

/** The key at the wallet's stored index, unchecked. Use it only for operations: the node refuses a stale key. */
export function storedSigner({ actor, keys }: Session): IdSigner {
  const { did, account, index } = actor;
  return { ...keys.signing(account, index), index, verificationMethod: `${did}#key-${index + 1}` };
}

/** Records that the acting ID has reached a key index. The stored index never goes down. */
export async function raiseIndex(session: Session, index: number): Promise<void> {
  const { did, index: stored } = session.actor;
  if (index <= stored) return;
  await session.updateWallet((wallet) => {
    const id = findId(wallet, did);
    id.index = Math.max(id.index, index);
  });
}

export function sign<T extends object>(
  session: Session,
  object: T,
  { privateKey, verificationMethod }: Signer,
  proofPurpose: Proof['proofPurpose'] = 'authentication',
): Signed<T> {
  return addProof(object, privateKey, { created: session.now().toISOString(), verificationMethod, proofPurpose });
}
