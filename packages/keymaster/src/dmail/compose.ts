import { isSameDid } from '@strongroom/did-cid';
import { isAgent } from '../core/documents.ts';
import { noteIfRevoked } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { invalidParameter, unlessRefused } from '../errors.ts';
import { sendNotice } from '../notices/notice.ts';
import { addVaultItem, removeVaultItem } from '../vaults/index.ts';
import { type ItemFile, jsonItem } from '../vaults/items.ts';
import { memberId } from '../vaults/vault.ts';
import { changeVault, createVault, type VaultOptions } from '../vaults/write.ts';
import { fileDmail } from './mailbox.ts';
import { attachmentsAmong, MESSAGE_ITEM, type Message, messageIn, openDmail, recipientsOf } from './message.ts';

export async function createDmail(session: Session, draft: Message, options?: VaultOptions): Promise<string> {
  const dmail = await addressed(session, draft);
  const did = await createVault(session, options, {
    put: jsonItem(MESSAGE_ITEM, { dmail }),
    addMembers: recipientsOf(dmail),
    dated: true,
  });
  await fileDmail(session, did, ['draft']);
  return did;
}

/** Replaces the message. A recipient who is no longer named loses access from this version on. */
export async function updateDmail(session: Session, ref: string, draft: Message): Promise<void> {
  const dmail = await addressed(session, draft);
  const addMembers = recipientsOf(dmail);
  await changeVault(session, ref, async (vault) => {
    const before = await messageIn(session, vault);
    // Its recipients become members, so a mistaken name would hand them a whole vault.
    if (!before) throw invalidParameter('did (not a dmail)');
    const removeMembers = recipientsOf(before).filter((did) => !addMembers.some((kept) => isSameDid(did, kept)));
    return { put: jsonItem(MESSAGE_ITEM, { dmail }), addMembers, removeMembers };
  });
}

/** The recipients that a rewrite would add to a dmail that is no longer a draft, and the attachments they would get. */
export async function newlyShared(session: Session, ref: string, draft: Message) {
  const dmail = await openDmail(session, await session.resolve(ref));
  const isDraft = dmail && session.actor.dmail?.[dmail.vault.did]?.tags?.includes('draft');
  const attachments = dmail?.vault.isOwner && !isDraft ? Object.keys(attachmentsAmong(dmail.vault.items)) : [];
  if (!dmail || attachments.length === 0) return undefined;
  const { sealed } = dmail.vault;
  const newcomers = recipientsOf(await addressed(session, draft)).filter((did) => !sealed.keys[memberId(sealed, did)]);
  return newcomers.length > 0 ? { subject: dmail.message.subject, newcomers, attachments } : undefined;
}

/** Tells the recipients, and gives the notice's DID, or `null` for what is not a dmail. */
export async function sendDmail(session: Session, ref: string): Promise<string | null> {
  const did = await session.lookup(ref);
  const asset = await session.resolve(did);
  const dmail = await openDmail(session, asset);
  noteIfRevoked(session, asset);
  if (!dmail) return null;
  const notice = await sendNotice(session, recipientsOf(dmail.message), did);
  await fileDmail(session, did, ['sent']);
  return notice;
}

export async function addDmailAttachment(session: Session, ref: string, file: ItemFile): Promise<void> {
  refuseReserved('add', file.name);
  await addVaultItem(session, ref, file);
}

export async function removeDmailAttachment(session: Session, ref: string, name: string): Promise<void> {
  refuseReserved('remove', name);
  await removeVaultItem(session, ref, name);
}

function refuseReserved(verb: string, name: string): void {
  if (name.trim() === MESSAGE_ITEM) throw invalidParameter(`Cannot ${verb} attachment with reserved name "dmail"`);
}

/** Checks a message and puts DIDs in place of its recipients' names. */
async function addressed(session: Session, message: Message): Promise<Message> {
  if (message.to.length === 0) throw invalidParameter('dmail.to');
  if (!message.subject.trim()) throw invalidParameter('dmail.subject');
  if (!message.body.trim()) throw invalidParameter('dmail.body');
  const refs = recipientsOf(message);
  const invalid = (ref?: string) => invalidParameter(`Invalid recipient: ${ref}`);
  const lookup = async (ref: string) => (await unlessRefused(session.lookup(ref))) ?? Promise.reject(invalid(ref));
  const dids = await Promise.all(refs.map(lookup));
  // The sender's key is wanted next, so it comes in the same request.
  const [, ...agents] = await session.resolver.resolveMany([session.actor.did, ...dids], { confirm: true });
  const unfit = agents.findIndex((agent) => !isAgent(agent) || agent.didDocumentMetadata.deactivated);
  if (unfit >= 0) throw invalid(refs[unfit]);
  return { ...message, to: dids.slice(0, message.to.length), cc: dids.slice(message.to.length) };
}
