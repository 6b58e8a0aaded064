import {
  checkRegistries,
  type DocumentSections,
  didSuffix,
  hashText,
  invalidOperation,
  isJsonObject,
  type Resolution,
  type UnsignedDelete,
  type UnsignedUpdate,
} from '@strongroom/did-cid';
import { invalidParameter, keymasterError } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { raiseIndex, type Signer, sign, signerIn, signingKey, storedSigner } from './keys.ts';
import { idByDid } from './names.ts';
import type { Session } from './session.ts';
import { isRefusal, latestBlockId, SIGNING_LOCK, submit } from './submit.ts';
import { type Intent, reconcileUnconfirmed } from './unconfirmed.ts';

/** An update is retried only if it conflicts with a writer outside our locks, such as another machine. */
const MAX_ATTEMPTS = 12;

type Awaitable<T> = T | Promise<T>;
/** Runs under the DID's lock, and again if another writer came first. It must not update a DID itself. */
type Change<T> = (latest: Resolution) => Awaitable<T | undefined>;
type Step = Pick<UnsignedUpdate, 'type' | 'doc'> | Pick<UnsignedDelete, 'type'>;

/**
 * The one way to change a DID. `change` gets the latest version and returns the sections to replace, or `undefined`
 * to write nothing. Whichever of the wallet's IDs controls the DID signs, unless a `signer` is given.
 * A refusal throws.
 */
export async function updateDid(session: Session, ref: string, change: Change<DocumentSections>, signer?: Signer) {
  const plan: Change<Step> = async (latest) => {
    const doc = await change(latest);
    return doc && { type: 'update', doc };
  };
  await writeDid(session, await session.lookup(ref), plan, signer);
}

/** Overlays top-level members on a DID's data. A `null` removes its member. */
export function mergeData(
  session: Session,
  ref: string,
  patch: JsonObject | ((data: JsonObject, latest: Resolution) => Awaitable<JsonObject | undefined>),
): Promise<void> {
  return updateDid(session, ref, async (latest) => {
    if (!isJsonObject(latest.didDocumentData ?? {})) throw invalidParameter('the present data is not a JSON object');
    const data = dataOf(latest);
    const changes = typeof patch === 'function' ? await patch(data, latest) : patch;
    const members = Object.entries({ ...data, ...changes }).filter(([, value]) => value !== null);
    return changes && { didDocumentData: Object.fromEntries(members) };
  });
}

/** Deactivates a DID for good. An asset also leaves its controller's list. */
export async function revokeDid(session: Session, ref: string): Promise<void> {
  const did = await session.lookup(ref);
  const { controller } = (await writeDid(session, did, () => ({ type: 'delete' }))).didDocument;
  if (!controller) return;
  await session.updateWallet((wallet) => {
    const owner = idByDid(wallet, controller);
    if (owner?.owned) owner.owned = owner.owned.filter((owned) => didSuffix(owned) !== didSuffix(did));
  });
}

/** A DID's data, or `{}` where that is not an object. */
export const dataOf = ({ didDocumentData }: Resolution): JsonObject =>
  isJsonObject(didDocumentData) ? didDocumentData : {};

/** Returns the version that the change was made to. */
async function writeDid(session: Session, did: string, plan: Change<Step>, signer?: Signer): Promise<Resolution> {
  await reconcileUnconfirmed(session, rotationOf(did));
  // Archon's node appends conflicting updates side by side, so writers have to keep out of each other's way.
  // DIDs share 256 locks, so that lock files do not pile up.
  return session.keymaster.store.locks.exclusive(`did-${hashText(didSuffix(did)).slice(0, 2)}`, async () => {
    let refused: { error: Error; previd: string } | undefined;
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      session.signal?.throwIfAborted();
      session.resolver.forget(did);
      const latest = await session.resolve(did);
      const { deactivated, versionId: previd = '' } = latest.didDocumentMetadata;
      if (deactivated) throw invalidOperation('DID deactivated');
      // The second attempt checked everything that we can. Another is only worth making if someone else has written.
      if (attempt > 2 && previd === refused?.previd) throw refused.error;
      const step = await plan(latest);
      if (!step) return latest;
      const blockid = await latestBlockId(session, latest.didDocumentRegistration?.registry ?? 'local');
      try {
        await signAndSubmit(session, { ...step, did, previd, blockid }, latest, attempt > 1, signer);
        return latest;
      } catch (error) {
        if (!isRefusal(error)) throw error;
        refused = { error, previd };
      }
    }
    throw keymasterError(`${did} keeps being changed from elsewhere, so this change was not made. Try again`);
  });
}

/** A key rotation is the only update that is not idempotent, so it is the only one tracked as unconfirmed. */
const rotationOf = (did: string): Intent => ({ type: 'rotation', key: didSuffix(did) });

/** With `checkFirst`, looks up the present key and the node's registries. Without it, trusts the stored key. */
async function signAndSubmit(
  session: Session,
  change: UnsignedUpdate | UnsignedDelete,
  latest: Resolution,
  checkFirst: boolean,
  given?: Signer,
): Promise<void> {
  const send = async (signer: Signer, intent?: Intent) => {
    const offered = checkFirst && (await session.node.registries());
    const operation = sign(session, change, signer);
    if (offered) checkRegistries(operation, offered, latest);
    await submit(session, operation, intent);
  };
  if (given) return send(given);

  const { locks } = session.keymaster.store;
  const owner = session.asControllerOf(latest);
  if (!latest.didDocument.controller) {
    const signer = signerIn(owner, latest.didDocument);
    await raiseIndex(owner, signer.index);
    const nextKey = change.type === 'update' && change.doc.didDocument?.verificationMethod?.[0]?.publicKeyJwk;
    const rotates = nextKey && nextKey.x !== signer.publicJwk.x;
    return rotates ? locks.exclusive(SIGNING_LOCK, () => send(signer, rotationOf(change.did))) : send(signer);
  }
  return locks.shared(SIGNING_LOCK, async () => send(checkFirst ? await controllerKey(owner) : storedSigner(owner)));
}

/** The acting ID's confirmed key as of now. A stored index that has fallen behind it is repaired. */
export async function controllerKey(session: Session): Promise<Signer> {
  session.resolver.forget(session.actor.did);
  const signer = await signingKey(session);
  await raiseIndex(session, signer.index);
  return signer;
}
