import { bech32 } from '@scure/base';
import { publicJwkOf } from '@strongroom/did-cid';
import { signingKey } from '../core/keys.ts';
import type { Session } from '../core/session.ts';
import { mergeData } from '../core/update.ts';
import { invalidParameter } from '../errors.ts';

export interface NostrIdentity {
  npub: string;
  pubkey: string;
}

/** Makes the ID's present signing key its Nostr key. Whoever holds that nsec therefore controls the DID. */
export function addNostr(session: Session): Promise<NostrIdentity> {
  return setNostrKey(session, async () => (await signingKey(session)).privateKey);
}

export async function importNostr(session: Session, nsec: string): Promise<NostrIdentity> {
  const privateKey = decodeNsec(nsec);
  return setNostrKey(session, async () => privateKey);
}

export async function removeNostr(session: Session): Promise<void> {
  await mergeData(session, session.actor.did, ({ nostr }) => (nostr === undefined ? undefined : { nostr: null }));
  if (session.actor.nostr) await session.updateActor((id) => delete id.nostr, { copyAs: 'remove-nostr' });
}

/** `getKey` runs once the ID's document has been fetched for the change, so it can read it for free. */
async function setNostrKey(session: Session, getKey: () => Promise<Uint8Array>): Promise<NostrIdentity> {
  let privateKey!: Uint8Array;
  await mergeData(session, session.actor.did, async () => {
    privateKey = await getKey();
    return { nostr: identityOf(privateKey) };
  });
  const nsec = bech32.encodeFromBytes('nsec', privateKey);

  // The key being replaced may have been imported, and then the recovery phrase cannot bring it back.
  const replaces = (session.actor.nostr?.nsec ?? nsec) !== nsec;
  await session.updateActor(
    (id) => Object.assign(id, { nostr: { nsec } }),
    replaces ? { copyAs: 'new-nostr-key' } : {},
  );
  return identityOf(privateKey);
}

function identityOf(privateKey: Uint8Array): NostrIdentity {
  const x = Buffer.from(publicJwkOf(privateKey).x, 'base64url');
  return { npub: bech32.encodeFromBytes('npub', x), pubkey: x.toString('hex') };
}

function decodeNsec(text: string): Uint8Array {
  try {
    const { prefix, bytes } = bech32.decodeToBytes(text.trim());
    if (prefix === 'nsec' && publicJwkOf(bytes)) return bytes;
  } catch {
    // The library's message quotes the key, so it is dropped.
  }
  throw invalidParameter('nsec');
}
