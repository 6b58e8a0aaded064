// Words for the questions that a person is asked.
import { isSameDid } from '@strongroom/did-cid';
import { idName } from './names.ts';
import type { Session } from './session.ts';

const QUOTED_LENGTH = 200;
const MAX_LISTED = 20;

const escaped = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** Someone else's text, short and on one line, with no way to close its quotes or reorder what stands around it. */
export function quoted(text: string): string {
  const short = text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text;
  return JSON.stringify(short).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\u201c-\u201f\uff02]/gu, escaped);
}

/** The first of a list's items, and how many more there are. */
export function listed(items: string[], separator = ', '): string {
  const more = items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more`] : [];
  return [...items.slice(0, MAX_LISTED), ...more].join(separator);
}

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
