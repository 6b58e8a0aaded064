import type { Resolution } from '@strongroom/did-cid';
import { z } from 'zod';
import type { Session } from '../core/session.ts';
import { conformsTo } from '../core/shape.ts';
import { readJsonItem } from '../vaults/items.ts';
import { type Items, isVault, openVault, type Vault } from '../vaults/vault.ts';

/** A dmail is a vault whose members are its recipients. This item holds the message; the others are attachments. */
export const MESSAGE_ITEM = 'dmail';

const Message = z.object({
  to: z.array(z.string()),
  cc: z.array(z.string()).optional(),
  subject: z.string(),
  body: z.string(),
  reference: z.unknown().optional(),
});
export type Message = z.infer<typeof Message>;
const Stored = z.object({ dmail: Message });

export async function messageIn(session: Session, vault: Vault): Promise<Message | undefined> {
  const stored = await readJsonItem(session, vault, MESSAGE_ITEM);
  return conformsTo(Stored, stored) ? stored.dmail : undefined;
}

/** Gives `undefined` for what is not a dmail. One that the acting ID may not read is an error. */
export async function openDmail(session: Session, asset: Resolution) {
  if (!isVault(asset)) return undefined;
  const vault = openVault(session, asset);
  const message = await messageIn(session, vault);
  return message && { vault, message };
}

export const recipientsOf = ({ to, cc = [] }: Message) => [...to, ...cc];

export const attachmentsAmong = ({ [MESSAGE_ITEM]: _, ...attachments }: Items): Items => attachments;
