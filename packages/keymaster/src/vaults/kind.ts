import type { Session } from '../core/session.ts';
import { MESSAGE_ITEM, messageIn } from '../dmail/message.ts';
import { invalidParameter, unlessRefused } from '../errors.ts';
import { configIn } from '../polls/poll.ts';
import type { Vault } from './vault.ts';

/** Polls and dmails are stored as vaults. Only the content of one item tells them apart. */
export async function kindOf(session: Session, vault: Vault): Promise<'poll' | 'dmail' | 'vault'> {
  // An item that is damaged must stay replaceable.
  if (await unlessRefused(messageIn(session, vault))) return 'dmail';
  return (await unlessRefused(configIn(session, vault))) ? 'poll' : 'vault';
}

/** Refuses to add, replace or remove an item that the poll or dmail tools keep. */
export async function checkItemEdit(session: Session, vault: Vault, name: string): Promise<void> {
  const kind = await kindOf(session, vault);
  if (kind === 'vault' || (kind === 'dmail' && name !== MESSAGE_ITEM)) return;
  throw invalidParameter(`this is a ${kind}, which changing the item "${name}" would wreck. Use the ${kind} tools`);
}
