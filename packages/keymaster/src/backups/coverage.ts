import { isDeepStrictEqual } from 'node:util';
import { idByDid } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { messageOf } from '../errors.ts';
import type { IdInfo, WalletData } from '../store/forms.ts';
import { describeSupersededIds, newestBackup, openBackup } from './wallet-backup.ts';

const ADVICE = 'Call archon_backup_wallet_did to cover it all. A backup kept as a file is not counted here.';

/** What would be lost with this machine, given only the phrase and the node. `undefined` means nothing. */
export async function describeUncovered(session: Session): Promise<string | undefined> {
  const { wallet } = session;
  if (Object.keys(wallet.ids).length === 0) return undefined;
  try {
    const did = await newestBackup(session);
    if (!did) return `The node holds no backup of this wallet, so none covers ${gaps(wallet, NONE)}. ${ADVICE}`;
    const missing = gaps(wallet, await openBackup(session, did));
    const superseded = await describeSupersededIds(session);
    return missing
      ? `The wallet's newest backup on the node does not cover ${missing}. ${superseded ?? ADVICE}`
      : undefined;
  } catch (error) {
    return `It is unknown what the wallet's backup covers, because it could not be read: ${messageOf(error)}`;
  }
}

const NONE: WalletData = { counter: 0, ids: {} };

function gaps(wallet: Readonly<WalletData>, backup: WalletData): string {
  const perId = Object.entries(wallet.ids).flatMap(([name, id]) => {
    const saved = idByDid(backup, id.did);
    const parts = idGaps(id, saved).join(', ');
    if (!saved) return `the ID ${name}${parts && ` (${parts})`}`;
    return parts ? `${name}'s ${parts}` : [];
  });
  const aliases = Object.entries(wallet.aliases ?? {}).filter(([name, did]) => backup.aliases?.[name] !== did);
  return [...perId, ...counted(aliases.length, 'alias', 'aliases')].join('; ');
}

function idGaps(id: IdInfo, saved: IdInfo | undefined): string[] {
  const differs = (member: keyof IdInfo) => id[member] && !isDeepStrictEqual(id[member], saved?.[member]);
  const added = (now: string[] = [], then: string[] = []) => new Set([...then, ...now]).size - new Set(then).size;
  const keysOf = (map: object = {}) => Object.keys(map);
  return [
    ...(differs('lightning') ? ['Lightning keys, which the phrase cannot restore'] : []),
    ...(differs('nostr') ? ['imported Nostr key, which the phrase cannot restore'] : []),
    ...counted(added(id.owned, saved?.owned), 'asset', 'assets'),
    ...counted(added(id.held, saved?.held), 'credential', 'credentials'),
    ...counted(added(keysOf(id.dmail), keysOf(saved?.dmail)), 'dmail', 'dmails'),
    ...counted(added(keysOf(id.addresses), keysOf(saved?.addresses)), 'address', 'addresses'),
  ];
}

const counted = (count: number, one: string, many: string) => (count ? [`${count} ${count === 1 ? one : many}`] : []);
