import { CID } from 'multiformats/cid';
import { create as createDigest } from 'multiformats/hashes/digest';
import { canonicalJson, sha256 } from './canonical.ts';

const JSON_CODEC = 0x0200;
const RAW_CODEC = 0x55;
const SHA_256 = 0x12;
/** Kubo's default chunk. Content that fits in one is addressed directly, with no UnixFS tree. */
const CHUNK_BYTES = 262_144;

function blockCid(codec: number, content: string | Uint8Array): string {
  return CID.createV1(codec, createDigest(SHA_256, sha256(content))).toString();
}

/** The CID of JSON text exactly as written. */
export function jsonCid(text: string): string {
  return blockCid(JSON_CODEC, text);
}

/**
 * The text under which Archon addresses an operation. It is canonical JSON that has been through a JavaScript object,
 * which moves integer keys to the front; signatures cover the canonical text itself.
 */
export function addressedJson(operation: unknown): string {
  return JSON.stringify(JSON.parse(canonicalJson(operation)));
}

/** An operation's id, proof included: the `versionId` it makes and, for a create, the suffix of the DID. */
export function opid(operation: unknown): string {
  return jsonCid(addressedJson(operation));
}

/** The CID that Kubo's `add --cid-version=1` gives to these bytes. */
export async function fileCid(bytes: Uint8Array): Promise<string> {
  if (bytes.length <= CHUNK_BYTES) return blockCid(RAW_CODEC, bytes);
  const { unixFsCid } = await import('./unixfs.ts');
  return unixFsCid(bytes, CHUNK_BYTES);
}

export function isCid(text: string): boolean {
  try {
    CID.parse(text);
    return true;
  } catch {
    return false;
  }
}
