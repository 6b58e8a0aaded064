import { isJsonObject, isSameDid, isValidDid } from '@strongroom/did-cid';
import { invalidParameter, NetworkError, unknownId } from '../errors.ts';
import { dictionary } from '../json.ts';
import type { Outbound } from '../net/outbound.ts';
import type { IdInfo, WalletData } from '../store/forms.ts';

export const MAX_NAME_LENGTH = 32;
const REMOTE_NAME = /^(?!mailto:)([^@/?#\s]+)@([^@/?#\\\s]+)$/i;

type Label = 'name' | 'alias';

/** The one rule for ID names, aliases, item names and tags. Returns the name trimmed, which is what gets stored. */
export function validName(name: string, label: Label = 'name'): string {
  const trimmed = name.trim();
  if (!trimmed) throw invalidParameter(`${label} must be a non-empty string`);
  if (trimmed.length > MAX_NAME_LENGTH) throw invalidParameter(`${label} too long`);
  if (/\p{Cc}/u.test(trimmed)) throw invalidParameter(`${label} contains unprintable characters`);
  return trimmed;
}

/** A valid name that no ID or alias has. */
export function unusedName(wallet: Readonly<WalletData>, name: string, label: Label = 'name'): string {
  const valid = validName(name, label);
  if (valid.startsWith('did:')) throw invalidParameter(`${label} would be taken for a DID`);
  if (wallet.ids[valid] || wallet.aliases?.[valid]) throw invalidParameter(`${label} already used`);
  return valid;
}

export function setAlias(wallet: WalletData, alias: string, did: string): void {
  const name = unusedName(wallet, alias, 'alias');
  wallet.aliases ??= dictionary();
  wallet.aliases[name] = did;
}

/** The spelling under which a map holds a name. Archon stores some names untrimmed; we store all of them trimmed. */
export const storedName = (map: Readonly<Record<string, unknown>> | undefined, name: string) =>
  map?.[name] === undefined ? name.trim() : name;

export const idByDid = (wallet: Readonly<WalletData>, did: string) =>
  Object.values(wallet.ids).find((id) => isSameDid(id.did, did));

export const idName = ({ ids }: Readonly<WalletData>, did: string) =>
  Object.entries(ids).find(([, id]) => isSameDid(id.did, did))?.[0];

/** One of the wallet's own IDs, by name or DID. Aliases do not count. */
export function findId(wallet: Readonly<WalletData>, id: string): IdInfo {
  const found = id.startsWith('did:') ? idByDid(wallet, id) : wallet.ids[storedName(wallet.ids, id)];
  if (!found) throw unknownId();
  return found;
}

export function lookupLocally({ aliases, ids }: Readonly<WalletData>, ref: string): string | undefined {
  if (ref.trim().startsWith('did:')) return ref.trim();
  return aliases?.[storedName(aliases, ref)] ?? ids[storedName(ids, ref)]?.did;
}

/** Where the domain of `name@domain` answers about that name for a service, or `undefined` for other text. */
export function wellKnownUrl(outbound: Outbound, service: 'names' | 'lnurlp', address: string): URL | undefined {
  const [, name, domain] = REMOTE_NAME.exec(address.trim()) ?? [];
  const url = name && domain && `${outbound.originOf(domain)}/.well-known/${service}/${encodeURIComponent(name)}`;
  return url && URL.canParse(url) ? new URL(url) : undefined;
}

/** Asks the domain of `name@domain`. A domain that cannot answer is an error, not an unknown name. */
export async function lookupRemotely(outbound: Outbound, ref: string): Promise<string | undefined> {
  const url = wellKnownUrl(outbound, 'names', ref);
  if (!url) return undefined;
  const { ok, status, json } = await outbound.request(url.href, { timeoutMs: 5000, maxBytes: 65_536 });
  if (status === 429 || status >= 500) {
    throw new NetworkError('bad-answer', `${url.host} answered HTTP ${status} when asked who ${ref} is`, status);
  }
  return ok && isJsonObject(json) && isValidDid(json.did) ? json.did : undefined;
}

/** Adds to a list such as `owned` or `held`, once. */
export const withDid = (list: string[] = [], did: string) => (list.includes(did) ? list : [...list, did]);
