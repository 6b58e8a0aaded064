import type { DidDocument, Registration } from './documents.ts';
import type { PublicJwk } from './keys.ts';
import type { Signed } from './proof.ts';

interface UnsignedCreate {
  type: 'create';
  created: string;
  blockid?: string | undefined;
  registration: Registration;
  /** Agents only. */
  publicJwk?: PublicJwk;
  /** Assets only, as is `data`. */
  controller?: string;
  data?: unknown;
}

/** Each section given replaces that whole section of the DID; the others carry over. */
export interface DocumentSections {
  didDocument?: DidDocument;
  didDocumentData?: unknown;
  didDocumentRegistration?: Registration;
}

export interface UnsignedUpdate {
  type: 'update';
  did: string;
  /** The `versionId` of the latest version, confirmed or not. */
  previd: string;
  blockid?: string | undefined;
  doc: DocumentSections;
}

export interface UnsignedDelete {
  type: 'delete';
  did: string;
  previd: string;
  blockid?: string | undefined;
}

export type CreateOperation = Signed<UnsignedCreate>;
export type ChangeOperation = Signed<UnsignedUpdate> | Signed<UnsignedDelete>;
export type Operation = CreateOperation | ChangeOperation;

/** An operation as a node records and exports it. `registry` is where the node learnt of it. */
export interface DidEvent {
  registry: string;
  time: string;
  ordinal?: number[];
  operation: Operation;
  opid?: string;
  did?: string;
}
