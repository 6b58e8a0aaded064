import { addressedJson, MAX_BLOB_BYTES, NodeError } from '@strongroom/did-cid';
import type { Sql } from './database.ts';

export function checkBlobSize({ length }: Uint8Array): void {
  if (length > MAX_BLOB_BYTES) {
    throw new NodeError('too_large', `The content has ${length} bytes, and a node takes at most ${MAX_BLOB_BYTES}`);
  }
}

export function storeBlob(sql: Sql, cid: string, content: Uint8Array): void {
  sql.run`INSERT OR IGNORE INTO blobs VALUES (${cid}, ${content})`;
}

/** Content by CID. An operation counts, under its opid, as it does on a node with IPFS. */
export function loadBlob(sql: Sql, cid: string): Uint8Array {
  const blob = sql.get`SELECT content FROM blobs WHERE cid = ${cid}` as { content: Uint8Array } | undefined;
  if (blob) return blob.content;
  const version = sql.get`SELECT operation FROM versions WHERE opid = ${cid}` as { operation: string } | undefined;
  if (version) return Buffer.from(addressedJson(JSON.parse(version.operation)));
  throw new NodeError('not_found', `This node has no content with the CID ${cid}`);
}
