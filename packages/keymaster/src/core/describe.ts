import { isSameDid } from '@strongroom/did-cid';
import { quoted } from '../text.ts';
import { idName } from './names.ts';
import type { Session } from './session.ts';

/** A ref's DID, with what the wallet's owner knows it by. A model can make an alias, so the DID is always shown. */
export async function describeDid(session: Session, ref: string): Promise<string> {
  const did = await session.lookup(ref);
  const own = idName(session.wallet, did);
  if (own) return `your ID ${quoted(own)} (${did})`;
  const alias = Object.entries(session.wallet.aliases ?? {}).find(([, target]) => isSameDid(target, did));
  const name = ref.trim().startsWith('did:') ? alias?.[0] : ref.trim();
  const shown = /^[\w:.%-]+$/.test(did) ? did : quoted(did);
  return name ? `${quoted(name)} (${shown})` : shown;
}
