import { isJsonObject, isSameDid } from '@strongroom/did-cid';
import { signingKey } from '../core/keys.ts';
import type { Session } from '../core/session.ts';
import { randomSalt } from '../crypto/cipher.ts';
import { keymasterError } from '../errors.ts';
import { type JsonObject, parseJson } from '../json.ts';
import type { Encryption } from './ciphers.ts';
import { asEnvelope, decryptEnvelope, type Envelope, encryptEnvelope, type Party } from './envelope.ts';
import { didOfKid, KEY_FRAGMENT, ownKeyPair, ownParty, partyOf } from './parties.ts';
import { signMessage, verifyMessage } from './signature.ts';

export const PLAINTEXT_TYPE = 'application/didcomm-plain+json';

export interface PackOptions {
  /** Adds a signature, which recipients can show to others. */
  sign?: boolean | undefined;
  /** Hides the sender. */
  anoncrypt?: boolean | undefined;
  encryption?: Encryption | undefined;
}

export interface Unpacked {
  message: JsonObject;
  metadata: { encrypted: true; authenticated: boolean; nonRepudiation: boolean; sender?: string; signer?: string };
}

export interface Recipient extends Party {
  did: string;
}

export async function packDidcomm(
  session: Session,
  message: JsonObject,
  to: string | string[],
  options: PackOptions = {},
): Promise<string> {
  const { recipients, encryptTo } = await compose(session, message, to, options);
  return JSON.stringify(encryptTo(recipients));
}

/** Finishes a message and finds its recipients. `encryptTo` then makes an envelope for any group of them. */
export async function compose(session: Session, message: JsonObject, to: string | string[], options: PackOptions) {
  const dids = [...new Set(await Promise.all([to].flat().map((ref) => session.lookup(ref))))];
  if (dids.length === 0) throw keymasterError('At least one recipient is required');
  const [recipients, sender, signer] = await Promise.all([
    Promise.all(
      dids.map(async (did): Promise<Recipient> => ({ did: didOfKid(did), ...(await partyOf(session, did)) })),
    ),
    options.anoncrypt ? undefined : ownParty(session),
    options.sign ? signingKey(session, 'latest') : undefined,
  ]);
  const plaintext = JSON.stringify({
    ...message,
    id: message.id ?? randomSalt(),
    typ: PLAINTEXT_TYPE,
    to: recipients.map(({ did }) => did),
    from: sender && session.actor.did,
  });
  const content = signer ? signMessage(plaintext, signer) : plaintext;
  return {
    recipients,
    encryptTo: (group: Party[]) => encryptEnvelope(content, group, { sender, enc: options.encryption }),
  };
}

export async function unpackDidcomm(session: Session, packed: string): Promise<Unpacked> {
  const envelope = asEnvelope(parseJson(packed));
  if (!envelope) throw keymasterError('Not a DIDComm encrypted message');
  let { content, sender } = await open(session, envelope);
  // A sender who hides its name from relays puts the authenticated envelope inside an anonymous one.
  const inner = sender ? undefined : asEnvelope(content);
  if (inner) ({ content, sender } = await open(session, inner));

  const signed = await verifyMessage(session, content);
  const message = signed ? parseJson(signed.plaintext) : content;
  if (!isJsonObject(message)) throw keymasterError('The DIDComm envelope holds no JSON message');
  checkAuthorship(message.from, sender, signed?.signer);
  return {
    message,
    metadata: {
      encrypted: true,
      authenticated: sender !== undefined,
      nonRepudiation: signed !== undefined,
      ...(sender && { sender }),
      ...(signed && { signer: signed.signer }),
    },
  };
}

async function open(session: Session, envelope: Envelope): Promise<{ content: unknown; sender: string | undefined }> {
  const { did } = session.actor;
  const own = envelope.recipients.find(
    ({ header: { kid } }) => kid.endsWith(KEY_FRAGMENT) && isSameDid(didOfKid(kid), did),
  );
  if (!own) throw keymasterError('Message is not addressed to this identity');
  const senderKey = async (kid: string) => (await partyOf(session, kid)).publicJwk;
  const { content, sender } = await decryptEnvelope(envelope, own.encrypted_key, ownKeyPair(session), senderKey);
  return { content: parseJson(content), sender };
}

/** The claimed author, the key that encrypted and the key that signed must be one party, as far as each is present. */
function checkAuthorship(from: unknown, sender: string | undefined, signer: string | undefined): void {
  const proven = [sender, signer].filter((kid) => kid !== undefined).map(didOfKid);
  const claimed = from ?? proven[0];
  const other = proven.find((did) => typeof claimed !== 'string' || !isSameDid(didOfKid(claimed), did));
  if (other)
    throw keymasterError(`DIDComm sender mismatch: message claims ${claimed} but is authenticated as ${other}`);
}
