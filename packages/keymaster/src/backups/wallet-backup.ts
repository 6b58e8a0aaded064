import { didOf, isSameDid, MAX_OPERATION_LENGTH, type Resolution } from '@strongroom/did-cid';
import { assetOperation } from '../core/create.ts';
import { matchSigner } from '../core/keys.ts';
import type { Session } from '../core/session.ts';
import { submit } from '../core/submit.ts';
import { dataOf, updateDid } from '../core/update.ts';
import { keymasterError, unlessRefused } from '../errors.ts';
import type { WalletData } from '../store/forms.ts';
import { type OpenWallet, openWalletData, openWithRoot } from '../store/wallet-store.ts';
import { listed, quoted } from '../text.ts';
import { replaceWallet } from '../wallet/replace.ts';
import { decryptedForm } from '../wallet/views.ts';
import { seedBankDid, seedBankOperation } from './seed-bank.ts';

/** Leaves room for the rest of the operation. */
const MAX_BACKUP_LENGTH = MAX_OPERATION_LENGTH - 1024;

/** Stores the wallet on the node, sealed to its root key, and points the seed bank at it. */
export async function backupWallet(session: Session): Promise<string> {
  const { keys } = session;
  const registry = session.keymaster.defaultRegistry;
  const backup = keys.sealToRoot(JSON.stringify(decryptedForm(session.openWallet)));
  if (backup.length > MAX_BACKUP_LENGTH) {
    throw keymasterError('the wallet is too large for one DID operation. Back it up as a file instead');
  }
  const superseded = await describeSupersededIds(session);
  if (superseded) session.note(superseded);
  const bank = seedBankOperation(keys, registry);
  // Only a wallet's first backup finds no seed bank.
  const stored = await unlessRefused(storeBackup(session, didOf(bank), backup));
  return stored ?? storeBackup(session, await submit(session, bank), backup);
}

/**
 * A recovery finds only the newest backup. So a wallet that was started from the phrase alone would, by making one,
 * hide the IDs of the wallet that was lost.
 */
export async function describeSupersededIds(session: Session): Promise<string | undefined> {
  const did = session.wallet.recovered && (await newestBackup(session));
  const backup = did ? await unlessRefused(openBackup(session, did)) : undefined;
  const absent = Object.entries(backup?.ids ?? {}).filter(([, id]) => !session.ownId(id.did));
  if (absent.length === 0) return undefined;
  const names = listed(absent.map(([name, id]) => `${quoted(name)} (${id.did})`));
  return (
    `The earlier backup ${did} holds IDs that this wallet lacks: ${names}. ` +
    'Once there is a newer backup, archon_recover_wallet_did finds them only if it is given that DID.'
  );
}

/** Makes the backup's asset while the seed bank is being read. */
async function storeBackup(session: Session, controller: string, backup: string): Promise<string> {
  const signer = { ...session.keys.root, verificationMethod: `${controller}#key-1` };
  const asset = { controller, data: { backup }, registry: session.keymaster.defaultRegistry };
  const made = submit(session, await assetOperation(session, asset, signer));
  const pointAtIt = async (latest: Resolution) => ({ didDocumentData: { ...dataOf(latest), wallet: await made } });
  const [pointed] = await Promise.allSettled([updateDid(session, controller, pointAtIt, signer), made]);
  if (pointed.status === 'rejected') throw pointed.reason;
  return made;
}

/** Replaces the wallet's content with a backup that its own phrase made: the one named, or else the newest. */
export async function recoverWallet(session: Session, ref?: string): Promise<OpenWallet> {
  const { seed, keys, data: present } = session.openWallet;
  const did = ref ? await session.lookup(ref) : await newestBackup(session);
  if (!did) throw keymasterError("the node holds no backup made with this wallet's phrase");
  const data = await openBackup(session, did);
  await catchUpWithRotations(session, data);
  const recovered = Object.values(data.ids).map((id) => id.did);
  const dropped = Object.entries(present.ids).filter(([, id]) => !recovered.includes(id.did));
  const note = (text: string) => session.note(text);
  const names = dropped.map(([name, { did }]) => `${name} (${did})`);
  if (names.length > 0) note(`The backup does not hold these IDs: ${names.join(', ')}.`);
  note('An ID made after the backup is not in it. archon_recover_id brings one back from its DID.');
  return replaceWallet(session.keymaster, { seed, keys, data }, 'recover-wallet', { note });
}

export async function openBackup(session: Session, did: string): Promise<WalletData> {
  const { keys } = session;
  // Anyone can seal to the root key, and hand the asset to the seed bank. Only we can make it the first controller.
  const [original, latest] = await Promise.all([session.resolve(did, { versionSequence: 1 }), session.resolve(did)]);
  if (latest.didDocumentMetadata.deactivated) throw keymasterError(`the backup ${did} has been revoked`);
  const seedBank = seedBankDid(keys, original.didDocumentRegistration?.registry ?? 'local');
  const { backup } = dataOf(original);
  const isOurs = typeof backup === 'string' && isSameDid(original.didDocument.controller ?? '', seedBank);
  const content = isOurs ? openWithRoot(keys, backup) : undefined;
  if (!content) throw keymasterError(`${did} is not a wallet backup made with this wallet's phrase`);
  return openWalletData(content, keys);
}

/** Looks in the seed bank of every registry, since the default may have been another when the backup was made. */
export async function newestBackup(session: Session): Promise<string | undefined> {
  const registries = new Set([session.keymaster.defaultRegistry, ...(await session.node.registries())]);
  const banks = await session.resolver.resolveMany([...registries].map((name) => seedBankDid(session.keys, name)));
  const updated = ({ didDocumentMetadata }: Resolution) => didDocumentMetadata.updated ?? '';
  const newestFirst = banks.toSorted((a, b) => updated(b).localeCompare(updated(a)));
  return newestFirst.map((bank) => dataOf(bank).wallet).find((did) => typeof did === 'string');
}

async function catchUpWithRotations(session: Session, { ids }: WalletData): Promise<void> {
  await session.resolver.resolveMany(Object.values(ids).map(({ did }) => did));
  for (const id of Object.values(ids)) {
    const { didDocument } = await session.resolver.resolve(id.did);
    if (didDocument.verificationMethod)
      id.index = Math.max(id.index, matchSigner(session, id, didDocument)?.index ?? 0);
  }
}
