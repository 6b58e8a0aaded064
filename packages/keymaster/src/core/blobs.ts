import { type BlobKind, fileCid, isCid, MAX_BLOB_BYTES, NodeError } from '@strongroom/did-cid';
import { invalidParameter, readOnlyError } from '../errors.ts';
import type { Session } from './session.ts';

/** The two forms that a node gives today. Older nodes chunked files differently, so their CIDs cannot be checked. */
const RECOMPUTABLE = /^baf(kre|ybe)i/;

/** Stores bytes on the node, publicly, and gives their CID. */
export async function upload(session: Session, bytes: Uint8Array, kind: BlobKind): Promise<string> {
  if (session.keymaster.store.readOnly) throw readOnlyError();
  if (bytes.length > MAX_BLOB_BYTES) {
    throw invalidParameter(`the content takes ${bytes.length} bytes, and a node stores at most ${MAX_BLOB_BYTES}`);
  }
  session.signal?.throwIfAborted();
  return session.node.putBlob(bytes, kind);
}

/** Fetches the bytes of a CID and checks that they are its bytes. Any failure is a `NodeError`. */
export async function download({ keymaster, node }: Session, cid: string, kind: BlobKind): Promise<Buffer> {
  if (keymaster.lastBlob?.cid === cid) return keymaster.lastBlob.bytes;
  if (cid.length > 200 || !isCid(cid)) throw new NodeError('invalid_request', 'That is not a CID');
  const fetched = await node.getBlob(cid, kind);
  const bytes = Buffer.from(fetched.buffer, fetched.byteOffset, fetched.length);
  if (!RECOMPUTABLE.test(cid)) return bytes;
  if ((await fileCid(bytes)) !== cid)
    throw new NodeError('unavailable', 'The node sent bytes that do not match the CID');
  keymaster.lastBlob = { cid, bytes };
  return bytes;
}
