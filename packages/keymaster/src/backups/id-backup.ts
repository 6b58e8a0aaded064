import { isJsonObject, isSameDid } from '@strongroom/did-cid';
import { createAsset } from '../core/create.ts';
import { matchSigner } from '../core/keys.ts';
import { idByDid } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { dataOf, mergeData } from '../core/update.ts';
import { seal } from '../crypto/cipher.ts';
import { invalidDid, keymasterError } from '../errors.ts';
import { isIdInfo } from '../store/forms.ts';
import { openWithRoot } from '../store/wallet-store.ts';

/** Stores the acting ID's wallet entry on the node, sealed to the root key, and points its DID at it. */
export async function backupId(session: Session): Promise<void> {
  const { actor: id, keys, wallet } = session;
  const name = Object.keys(wallet.ids).find((name) => wallet.ids[name] === id);
  const registry = (await session.resolve(id.did)).didDocumentRegistration?.registry;
  const backup = seal(keys.root.publicJwk, JSON.stringify({ name, id }));
  await mergeData(session, id.did, { backupStore: await createAsset(session, { backup }, { registry }) });
}

/** Puts an ID back from the backup that its DID points to, makes it current and returns its name. */
export async function recoverId(session: Session, ref: string): Promise<string> {
  const { keys } = session;
  const did = await session.lookup(ref);
  const agent = await session.resolve(did);
  const { backupStore } = dataOf(agent);
  if (typeof backupStore !== 'string' || !backupStore.startsWith('did:')) throw invalidDid('it names no ID backup');
  const { backup } = dataOf(await session.resolve(backupStore));
  const content = typeof backup === 'string' && openWithRoot(keys, backup);
  const { name, id } = isJsonObject(content) ? content : {};
  // Anyone can seal to the root key, so the proof that this ID is ours is that we hold the key of its DID.
  const signer = isIdInfo(id) && isSameDid(id.did, did) && matchSigner(session, id, agent.didDocument);
  if (!signer || typeof name !== 'string') throw invalidDid("its backup was not made with this wallet's phrase");

  await session.updateWallet((wallet) => {
    if (wallet.ids[name] || wallet.aliases?.[name]) throw keymasterError(`${name} already exists in wallet`);
    if (idByDid(wallet, did)) throw keymasterError(`${did} already exists in wallet, under another name`);
    wallet.ids[name] = { ...id, index: Math.max(id.index, signer.index) };
    wallet.current = name;
    wallet.counter = Math.max(wallet.counter, id.account + 1);
  });
  return name;
}
