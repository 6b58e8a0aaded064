import type { Resolution, ResolveOptions } from './documents.ts';
import type { DidEvent, Operation } from './operations.ts';

/** The most that a node takes as one file or text. */
export const MAX_BLOB_BYTES = 10 * 2 ** 20;

export interface Block {
  height: number;
  hash: string;
  /** Unix seconds. */
  time: number;
}

/** Matches DIDs whose latest data holds one of the values at the path, such as `notice.to[*]`. */
export type Where = Record<string, { $in: unknown[] }>;

/** Which of a node's two blob routes to use. Both give the same CID for the same bytes. */
export type BlobKind = 'data' | 'text';

/** What a wallet needs of a node, whether over HTTP or in its own process. Methods reject with `NodeError`. */
export interface ArchonNode {
  version(): Promise<{ version: string; commit: string }>;
  status(): Promise<Record<string, unknown>>;
  registries(): Promise<string[]>;
  /** Gives the DID that was created or changed. Every refusal rejects, a wrong signature included. */
  submit(operation: Operation): Promise<string>;
  resolve(did: string, options?: ResolveOptions): Promise<Resolution>;
  /** One result for each DID, in the same order. */
  resolveMany(dids: readonly string[], options?: Pick<ResolveOptions, 'confirm' | 'verify'>): Promise<Resolution[]>;
  /** One history for each DID, in the same order. That of an unknown DID is empty. */
  exportDids(dids: readonly string[]): Promise<DidEvent[][]>;
  latestBlock(registry: string): Promise<Block | null>;
  query(where: Where): Promise<string[]>;
  /** Gives the CID. */
  putBlob(bytes: Uint8Array, kind: BlobKind): Promise<string>;
  /** Rejects with `not_found` if the node does not have it. */
  getBlob(cid: string, kind: BlobKind): Promise<Uint8Array>;
  /** The relay of a node in this process. That of a node over HTTP is reached at its URL. */
  readonly relay?: DidcommRelay & { readonly endpoint: string };
}

/** Proof of holding a DID's key: the hex signature of SHA-256 of a challenge that the relay gave. */
export interface RelayAuth {
  did: string;
  challenge: string;
  signature: string;
}

export interface MailboxEntry {
  id: string;
  /** The envelope as it was posted. */
  message: string;
  received: string;
}

/** Mailboxes for DIDComm envelopes, one for each DID. */
export interface DidcommRelay {
  challenge(): Promise<string>;
  /** Files a copy for each DID that the envelope is encrypted to, and gives their ids. */
  post(envelope: string): Promise<string[]>;
  fetch(auth: RelayAuth): Promise<MailboxEntry[]>;
  /** Gives the number removed. */
  remove(auth: RelayAuth, ids: readonly string[]): Promise<number>;
  /** Posts the envelope to the relay at `endpoint`. */
  deliver(auth: RelayAuth, endpoint: string, envelope: string): Promise<string[]>;
}
