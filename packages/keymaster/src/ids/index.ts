import type { DidDocument, PublicJwk } from '@strongroom/did-cid';
import { checkRegistryName } from '../core/create.ts';
import { raiseIndex, sign, signerIn } from '../core/keys.ts';
import { findId, idName, storedName, unusedName } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { latestBlockId, submit } from '../core/submit.ts';
import { reconcileUnconfirmed } from '../core/unconfirmed.ts';
import { updateDid } from '../core/update.ts';
import { keymasterError, unknownId } from '../errors.ts';
import { describeBalance } from '../lightning/account.ts';
import type { WalletData } from '../store/forms.ts';
import { takeAccount } from './accounts.ts';

export const listIds = (session: Session) => Object.keys(session.wallet.ids);

export const currentId = (session: Session) =>
  session.hasActor ? idName(session.wallet, session.actor.did) : undefined;

/** Makes an agent DID with keys of its own, and makes it the current ID. */
export async function createId(session: Session, name: string, registry = session.keymaster.defaultRegistry) {
  checkRegistryName(registry);
  const valid = unusedName(session.wallet, name);
  await reconcileUnconfirmed(session, { type: 'id', key: valid });
  // The account is saved as taken before its key is sent, so that neither a crash nor a parallel call can reuse it.
  const { account, created } = await session.updateWallet((wallet) => {
    unusedName(wallet, valid);
    return takeAccount(wallet, session.now());
  });
  const key = session.keys.signing(account, 0);
  const blockid = await latestBlockId(session, registry);
  const registration = { version: 1, type: 'agent', registry } as const;
  const operation = sign(
    session,
    { type: 'create', created, blockid, registration, publicJwk: key.publicJwk } as const,
    { ...key, verificationMethod: '#key-1' },
  );
  const did = await submit(session, operation, { type: 'id', key: valid, account });
  await session.switchId((wallet) => {
    wallet.ids[unusedName(wallet, valid)] = { did, account, index: 0 };
    wallet.current = valid;
  });
  return did;
}

/** The name as the wallet spells it. Checked before any write, so that a typo never makes a wallet. */
function storedIdName({ ids }: Readonly<WalletData>, name: string): string {
  const stored = storedName(ids, name);
  if (!ids[stored]) throw unknownId();
  return stored;
}

export async function useId(session: Session, name: string): Promise<void> {
  if (!session.hasWallet) throw unknownId();
  await session.switchId((wallet) => {
    wallet.current = storedIdName(wallet, name);
  });
}

export async function renameId(session: Session, oldName: string, newName: string): Promise<void> {
  if (!session.hasWallet) throw unknownId();
  await session.updateWallet((wallet) => {
    const from = storedIdName(wallet, oldName);
    const to = unusedName(wallet, newName);
    wallet.ids[to] = findId(wallet, from);
    delete wallet.ids[from];
    if (wallet.current === from) wallet.current = to;
  });
}

/** Forgets an ID. Its DID stays active. */
export async function removeId(session: Session, name: string): Promise<void> {
  const leaving = session.as(storedIdName(session.wallet, name));
  const funds = leaving.actor.lightning && (await describeBalance(leaving));
  await session.updateWallet((wallet) => dropId(wallet, storedIdName(wallet, name)), { copyAs: 'remove-id' });
  if (funds) session.note(`${funds}. Only the copy of the wallet has its keys now`);
}

export function dropId(wallet: WalletData, name: string): void {
  delete wallet.ids[name];
  if (wallet.current === name) wallet.current = Object.keys(wallet.ids)[0] ?? '';
}

/** Moves the acting ID to its next key. */
export async function rotateKeys(session: Session): Promise<void> {
  const { did, account } = session.actor;
  await updateDid(session, did, async ({ didDocument, didDocumentMetadata }) => {
    if (!didDocumentMetadata.confirmed) {
      throw keymasterError('Cannot rotate keys until the registry has confirmed the last change to this ID');
    }
    const index = signerIn(session, didDocument).index + 1;
    // Saved first: Archon's own wallet only looks for keys at or below the stored index.
    await raiseIndex(session, index);
    return { didDocument: withKey(didDocument, `#key-${index + 1}`, session.keys.signing(account, index).publicJwk) };
  });
}

/** Replaces the first key alone, so that a DIDComm key stays published. */
function withKey(document: DidDocument, id: string, publicKeyJwk: PublicJwk): DidDocument {
  const [first, ...others] = document.verificationMethod ?? [];
  const verificationMethod = [{ ...first, id, publicKeyJwk }, ...others];
  return { ...document, verificationMethod, authentication: [id], assertionMethod: [id] };
}

export async function changeRegistry(session: Session, ref: string, registry: string): Promise<void> {
  checkRegistryName(registry);
  await updateDid(session, ref, ({ didDocumentRegistration: present }) =>
    present && present.registry !== registry ? { didDocumentRegistration: { ...present, registry } } : undefined,
  );
}
