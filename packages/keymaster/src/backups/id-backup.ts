import { isJsonObject, isSameDid, isValidDid, type Resolution } from '@strongroom/did-cid';
import { createAsset } from '../core/create.ts';
import { isAgent } from '../core/documents.ts';
import { matchSigner } from '../core/keys.ts';
import { idName, unusedName, validName } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { dataOf, mergeData } from '../core/update.ts';
import { seal } from '../crypto/cipher.ts';
import { invalidDid, keymasterError, unlessRefused } from '../errors.ts';
import { findAccount } from '../ids/accounts.ts';
import { type IdInfo, isIdInfo, nextAccount, type WalletData } from '../store/forms.ts';
import { openWithRoot } from '../store/wallet-store.ts';

/** Stores the acting ID's wallet entry on the node, sealed to the root key, and points its DID at it. */
export async function backupId(session: Session): Promise<void> {
  const { actor: id, keys, wallet } = session;
  const name = idName(wallet, id.did);
  const registry = (await session.resolve(id.did)).didDocumentRegistration?.registry;
  const backup = seal(keys.root.publicJwk, JSON.stringify({ name, id }));
  await mergeData(session, id.did, { backupStore: await createAsset(session, { backup }, { registry }) });
}

/**
 * Puts back any ID of the wallet's phrase, makes it current and returns its name. Its lists come from the backup that
 * its DID points to, if there is one.
 */
export async function recoverId(session: Session, ref: string, wantedName?: string): Promise<string> {
  const did = await session.lookup(ref);
  const agent = await session.resolve(did);
  if (agent.didDocumentMetadata.deactivated) throw invalidDid('it has been revoked');
  if (!isAgent(agent)) throw invalidDid('it is an asset, not an ID');
  refuseIfPresent(session.wallet, did);

  const backup = await unlessRefused(backupOf(session, agent));
  const account = backup?.id.account ?? (await findAccount(session, did));
  if (account === undefined) throw invalidDid("it was not made with this wallet's phrase");
  const id = backup?.id ?? { did, account, index: 0 };
  const signer = matchSigner(session, id, agent.didDocument);
  if (!signer) throw invalidDid("its present key was not made with this wallet's phrase");

  const name = validName(wantedName || (backup?.name ?? `recovered-${did.slice(-8)}`));
  await session.switchId((wallet) => {
    refuseIfPresent(wallet, did);
    if (wallet.ids[name] || wallet.aliases?.[name]) {
      throw keymasterError(`${name} already exists in wallet. Give this ID another name`);
    }
    // This account is past the counter, so the counter is behind and later accounts may be in use too.
    if (account >= nextAccount(wallet)) wallet.recovered ??= {};
    wallet.ids[unusedName(wallet, name)] = { ...id, index: Math.max(id.index, signer.index) };
    wallet.current = name;
    wallet.counter = nextAccount(wallet);
  });
  if (!backup) {
    session.note(
      'This ID has no backup of its own, so only its keys are back. It still controls its assets and can use them ' +
        'by DID, but its lists of assets, credentials and mail are empty, and its Lightning and imported Nostr keys ' +
        'are missing.',
    );
  }
  return name;
}

function refuseIfPresent(wallet: Readonly<WalletData>, did: string): void {
  const name = idName(wallet, did);
  if (name) throw keymasterError(`${name} already exists in wallet`);
}

async function backupOf(session: Session, agent: Resolution): Promise<{ name: string; id: IdInfo } | undefined> {
  const { backupStore } = dataOf(agent);
  if (!isValidDid(backupStore)) return undefined;
  const { backup } = dataOf(await session.resolve(backupStore));
  const content = typeof backup === 'string' && openWithRoot(session.keys, backup);
  const { name, id } = isJsonObject(content) ? content : {};
  if (typeof name !== 'string' || !isIdInfo(id) || !isSameDid(id.did, agent.didDocument.id ?? '')) return undefined;
  // Anyone can seal to the root key, so the proof that this ID is ours is that we hold the key of its DID.
  return matchSigner(session, id, agent.didDocument) && { name, id };
}
