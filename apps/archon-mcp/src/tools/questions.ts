// What a person is asked before an ID, an address, an asset or a vault is given up or shared. Routine work asks nothing.

import { isSameDid } from '@strongroom/did-cid';
import { describeDid, listed, quoted, type Session } from '@strongroom/keymaster';
import { addressReleasedBy } from '@strongroom/keymaster/addresses';
import { describeTransfer, vaultContents } from '@strongroom/keymaster/assets';
import { describeSupersededIds } from '@strongroom/keymaster/backups';
import { describeBalance } from '@strongroom/keymaster/lightning';
import { vaultAsOwner } from '@strongroom/keymaster/vaults';
import type { WalletContext } from '../tool.ts';

export async function revokeQuestion({ did: ref }: { did: string }, { session }: WalletContext) {
  const id = session.ownId(await session.lookup(ref));
  if (!id) return revokeVaultQuestion(session, ref);
  return (
    `Revoke ${await describeDid(session, id.did)} for good? It could never sign or receive anything again, and ` +
    `the assets that it owns (${id.owned?.length ?? 0}) could never be changed. No backup undoes this.`
  );
}

async function revokeVaultQuestion(session: Session, ref: string) {
  const vault = await vaultContents(session, await session.resolve(ref));
  if (vault?.kind !== 'vault' || vault.items.length === 0) return undefined;
  return (
    `Revoke the vault ${await describeDid(session, ref)} for good? It holds ${listed(vault.items.map(quoted))}. ` +
    'Its members could then read those only by asking for an earlier version.'
  );
}

export async function removeLightningQuestion({ id }: { id?: string | undefined }, { session }: WalletContext) {
  const owner = session.as(id);
  const funds = owner.actor.lightning && (await describeBalance(owner));
  return (
    funds &&
    `Forget the Lightning keys of ${await describeDid(session, owner.actor.did)}? ${funds}. ` +
      'Only an encrypted copy of the wallet would keep them.'
  );
}

export async function backupQuestion(_: unknown, { session }: WalletContext) {
  const loss = await describeSupersededIds(session);
  return loss && `Replace the wallet's backup on the node? ${loss}`;
}

export async function removeIdQuestion({ name }: { name: string }, { session }: WalletContext) {
  const { did, owned = [], held = [], lightning, nostr } = session.as(name).actor;
  const keys = [lightning && 'its Lightning keys and funds', nostr && 'its Nostr key'].filter(Boolean);
  const loss = [`its lists of assets (${owned.length}) and credentials (${held.length})`, ...keys].join(', ');
  return `Remove ${await describeDid(session, did)} from the wallet, with ${loss}? An encrypted copy of the wallet is kept.`;
}

export async function transferQuestion(args: { id: string; controller: string }, { session }: WalletContext) {
  const newOwner = await session.lookup(args.controller);
  if (session.ownId(newOwner)) return undefined;
  // The repeat of a transfer whose answer was lost gives nothing away.
  if (isSameDid((await session.resolve(args.id)).didDocument.controller ?? '', newOwner)) return undefined;
  const [asset, recipient] = await Promise.all([
    describeTransfer(session, args.id, newOwner),
    describeDid(session, args.controller),
  ]);
  return `Give ${asset} to ${recipient}? From then on only they can change it or give it back.`;
}

/** For removing an address, and for claiming one, which releases the name that the ID had at that domain. */
export async function releaseAddressQuestion(session: Session, action: 'add' | 'remove', address: string) {
  const released = addressReleasedBy(session, action, address);
  return (
    released &&
    `Give up the address ${quoted(released)} of ${await describeDid(session, session.actor.did)}? ` +
      'Anyone may then claim it, and get the mail and payments that are sent to it.'
  );
}

export async function vaultMemberQuestion({ id, member }: { id: string; member: string }, { session }: WalletContext) {
  const did = await session.lookup(member);
  if (session.ownId(did)) return undefined;
  const { items, members } = await vaultAsOwner(session, id);
  if (members.some((present) => isSameDid(present, did))) return undefined;
  const content = items.length > 0 ? `It holds ${listed(items.map(quoted))}` : 'It is empty';
  return (
    `Let ${await describeDid(session, member)} read the vault ${await describeDid(session, id)}? ${content}. ` +
    'They will also read whatever is added later, and removing them cannot take back what they could read.'
  );
}
