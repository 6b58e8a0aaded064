import { hashText, isSameDid, isValidDate, type Resolution } from '@strongroom/did-cid';
import { z } from 'zod';
import { type AssetOptions, createAsset } from '../core/create.ts';
import { assetDataOf } from '../core/documents.ts';
import { decryptionKeys, encryptionKeyOf, publicKeyOf, signingKey } from '../core/keys.ts';
import { revocationOf } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { conformsTo, Did } from '../core/shape.ts';
import { isJwe, seal, unseal } from '../crypto/cipher.ts';
import { invalidParameter, keymasterError } from '../errors.ts';
import { parseJson } from '../json.ts';

const Envelope = z.object({
  cipher_hash: z.string().nullish(),
  cipher_sender: z.string().nullish(),
  cipher_receiver: z.string(),
  // Old messages name their sender and time themselves.
  sender: Did.optional(),
  created: z.string().refine(isValidDate).optional(),
});
type Envelope = z.infer<typeof Envelope>;

interface SealOptions {
  /** Publishes the hash of the text, so that a copy can be matched with it. It also lets anyone test a guess. */
  withHash?: boolean;
  senderCopy?: boolean;
}

/** The data of an asset that only the receiver and the acting ID can read. */
export async function sealMessage(
  session: Session,
  text: string,
  receiver: string,
  { withHash = false, senderCopy = true }: SealOptions = {},
): Promise<{ encrypted: Envelope }> {
  const [theirs, ours] = await Promise.all([encryptionKeyOf(session, receiver), signingKey(session)]);
  const encrypted = {
    cipher_hash: withHash ? hashText(text) : null,
    cipher_sender: senderCopy ? seal(ours.publicJwk, text) : null,
    cipher_receiver: seal(theirs, text),
  };
  return { encrypted };
}

export async function encryptMessage(session: Session, text: string, receiver: string, options?: AssetOptions) {
  return createAsset(session, await sealMessage(session, text, receiver), options);
}

/** The encrypted part of an asset, in today's layout or the old one, where it was the whole data. */
export function envelopeOf(asset: Resolution): Envelope | undefined {
  const data = assetDataOf(asset);
  const envelope = data.encrypted ?? (data.cipher_hash ? data : undefined);
  return conformsTo(Envelope, envelope) ? envelope : undefined;
}

/** The text of an encrypted asset, as the acting ID. */
export async function openMessage(session: Session, asset: Resolution): Promise<string> {
  const envelope = envelopeOf(asset);
  if (!envelope) {
    const revocation = revocationOf(asset);
    throw invalidParameter(
      revocation ? `did (${revocation})` : 'did not encrypted (not an encrypted message or credential)',
    );
  }
  const { sender = asset.didDocument.controller ?? '', created = asset.didDocumentMetadata.created } = envelope;
  const ciphertext = (isSameDid(sender, session.actor.did) && envelope.cipher_sender) || envelope.cipher_receiver;
  const legacyPeer = isJwe(ciphertext)
    ? undefined
    : publicKeyOf((await session.resolve(sender, { confirm: true, versionTime: created })).didDocument);
  const plaintext = unseal(decryptionKeys(session), ciphertext, legacyPeer);
  if (!plaintext) throw keymasterError("ID can't decrypt ciphertext (it was not encrypted for the current ID)");
  return plaintext.toString();
}

/** A file encrypted as it was saved may begin with a byte order mark, which is not JSON. */
export function parseMessage(text: string): unknown {
  const value = parseJson(text.replace(/^\uFEFF/, ''));
  if (value === undefined) throw invalidParameter('did not encrypted JSON (it decrypts, but to text that is not JSON)');
  return value;
}

export async function decryptMessage(session: Session, ref: string): Promise<string> {
  return openMessage(session, await session.resolve(ref));
}

export async function decryptJson(session: Session, ref: string): Promise<unknown> {
  return parseMessage(await decryptMessage(session, ref));
}
