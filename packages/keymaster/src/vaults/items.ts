import { fileCid, hashJson, hashText, MAX_BLOB_BYTES, MAX_OPERATION_LENGTH, NodeError } from '@strongroom/did-cid';
import pMap from 'p-map';
import { download, upload } from '../core/blobs.ts';
import { mediaTypeOf } from '../core/media-type.ts';
import { validName } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { isRefusal } from '../core/submit.ts';
import { type KeyPair, seal, unseal } from '../crypto/cipher.ts';
import { invalidParameter, keymasterError, messageOf, WalletError } from '../errors.ts';
import { dictionary, type JsonObject, parseJson } from '../json.ts';
import { damaged, type Item, type Items, type SealedVault, type Vault } from './vault.ts';

/** A sealed body shorter than this is repeated in the vault's list of items. */
const INLINE_LENGTH = 8192;
/** Sealed text is base64, which takes four characters for three bytes. */
const SEALED_RATIO = 4 / 3;
/** Covers a sealed body's header, and what an operation holds besides its data. */
const OVERHEAD = 1024;
const MAX_ITEM_BYTES = (MAX_BLOB_BYTES - OVERHEAD) / SEALED_RATIO;
const PARALLEL_BODIES = 4;

export interface NewItem {
  name: string;
  bytes: Buffer;
  type: string;
}

export interface ItemFile {
  name: string;
  bytes: Buffer;
  mimeType?: string | undefined;
}

/** The vault resolved, but the node could not supply one item's body. */
class ItemUnavailable extends NodeError {}

/**
 * Whether a failure concerns one asset alone, so that work on the others can go on. A stranger's JSON may be of any
 * type or depth, and reading it then ends in a `TypeError` or a `RangeError`.
 */
export const isUnreadable = (error: unknown): error is Error =>
  [WalletError, TypeError, RangeError].some((kind) => error instanceof kind) ||
  (error instanceof ItemUnavailable && error.code !== 'rate_limited') ||
  isRefusal(error);

export async function fileItem({ name, bytes, mimeType }: ItemFile): Promise<NewItem> {
  if (bytes.length > MAX_ITEM_BYTES) {
    throw invalidParameter(
      `the item has ${bytes.length} bytes; once encrypted, a node takes at most ${MAX_ITEM_BYTES}`,
    );
  }
  return { name: validName(name), bytes, type: await mediaTypeOf(bytes, mimeType) };
}

export const jsonItem = (name: string, value: unknown): NewItem => ({
  name,
  bytes: Buffer.from(JSON.stringify(value)),
  type: 'application/json',
});

/** An item's bytes, checked against the hash that its writer recorded. `undefined` means that there is no such item. */
export async function readItem(session: Session, { key, items }: Vault, name: string): Promise<Buffer | undefined> {
  const item = items[name];
  if (!item) return undefined;
  const bytes = unseal([key], item.data || (await downloadBody(session, name, item)), key.publicJwk);
  if (!bytes || (item.sha256 && item.sha256 !== hashText(bytes))) throw damaged(`item '${name}'`);
  return bytes;
}

/** Gives `undefined` where there is no such item, or it is not JSON. */
export const readJsonItem = async (session: Session, vault: Vault, name: string) =>
  parseJson((await readItem(session, vault, name))?.toString() ?? '');

async function downloadBody(session: Session, name: string, { cid }: Item): Promise<string> {
  try {
    return (await download(session, cid, 'text')).toString();
  } catch (cause) {
    if (!(cause instanceof NodeError)) throw cause;
    const message = `Keymaster: Failed to retrieve data for item '${name}' (CID: ${cid}). ${cause.message}`;
    throw new ItemUnavailable(cause.code, message, { cause });
  }
}

/** Uploads still under way, each ending in the reason that it failed, if it did. */
export type Uploads = Promise<string | undefined>[];

/**
 * Uploads small bodies in parallel with the operation that holds them inline, and waits for both. A failed upload
 * loses nothing: the body is uploaded again before its inline copy is ever dropped.
 */
export async function withUploads<T>(session: Session, write: (uploads: Uploads) => Promise<T>): Promise<T> {
  const uploads: Uploads = [];
  const result = await write(uploads).finally(() => Promise.all(uploads));
  const failure = (await Promise.all(uploads)).find(Boolean);
  if (failure) session.note(`The item is in the vault, but the node did not store a second copy by CID: ${failure}`);
  return result;
}

async function storeBody(session: Session, key: KeyPair, bytes: Buffer, uploads?: Uploads) {
  const data = seal(key.publicJwk, bytes);
  const body = Buffer.from(data);
  const uploading = upload(session, body, 'text');
  if (data.length >= INLINE_LENGTH) return { cid: await uploading, inline: {} };
  uploads?.push(uploading.then(() => undefined, messageOf));
  return { cid: await (uploads ? fileCid(body) : uploading), inline: { data } };
}

/** Uploads a new item, and gives its entry for the vault's list. */
export async function storeItem(session: Session, key: KeyPair, item: NewItem, uploads: Uploads): Promise<Items> {
  const { name, bytes, type } = item;
  const { cid, inline } = await storeBody(session, key, bytes, uploads);
  const added = session.now().toISOString();
  return { [name]: { cid, sha256: hashText(bytes), bytes: bytes.length, type, added, ...inline } };
}

/** Uploads every item again under a new key. Each keeps its date, by which a poll reads its ballots. */
export async function resealItems(session: Session, vault: Vault, key: KeyPair, except?: string): Promise<Items> {
  const reseal = async ([name, { data: _, ...item }]: [string, Item]) => {
    const bytes = name === except ? undefined : await readItem(session, vault, name);
    const body = bytes && (await storeBody(session, key, bytes));
    return [name, { ...item, ...(body && { cid: body.cid, ...body.inline }) }] as const;
  };
  return Object.fromEntries(await pMap(Object.entries(vault.items), reseal, { concurrency: PARALLEL_BODIES }));
}

/**
 * Completes a vault with its list of items. A whole vault must fit in one operation, so when it nears that size the
 * largest inline bodies are left out, and readers fetch those by CID. `otherData` is the asset's other data.
 */
export async function sealItems(
  session: Session,
  frame: Omit<SealedVault, 'items'>,
  items: Items,
  otherData?: JsonObject,
) {
  const complete = (list: Items) => ({
    ...frame,
    items: seal(frame.publicJwk, JSON.stringify(list)),
    sha256: hashJson(list),
  });
  const excessOf = (vault: SealedVault) =>
    JSON.stringify({ ...otherData, vault }).length + OVERHEAD - MAX_OPERATION_LENGTH;
  const whole = complete(items);
  let excess = excessOf(whole);
  if (excess <= 0) return whole;

  const slimmed = dictionary(items);
  const evicted: { entry: Item; data: string }[] = [];
  const largestFirst = Object.entries(items).sort(([, a], [, b]) => (b.data?.length ?? 0) - (a.data?.length ?? 0));
  for (const [name, { data, ...entry }] of largestFirst) {
    if (!data || excess <= 0) break;
    slimmed[name] = entry;
    evicted.push({ entry, data });
    excess -= Math.floor(data.length * SEALED_RATIO);
  }
  if (excess > 0) {
    throw keymasterError(
      `the vault is full: its lists of items and members must fit in ${MAX_OPERATION_LENGTH} characters. Remove some, or use another vault`,
    );
  }
  // The first upload may have failed or gone to another node, in which case the inline copy is the only one here.
  const store = async ({ entry, data }: (typeof evicted)[number]) => {
    entry.cid = await upload(session, Buffer.from(data), 'text');
  };
  await pMap(evicted, store, { concurrency: PARALLEL_BODIES });
  return complete(slimmed);
}
