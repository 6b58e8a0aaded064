export interface Registration {
  version: number;
  type: 'agent' | 'asset';
  registry: string;
  validUntil?: string;
  prefix?: string;
}

export interface VerificationMethod {
  id?: string;
  controller?: string;
  type?: string;
  publicKeyJwk?: { kty: string; crv: string; x: string; y?: string };
  publicKeyMultibase?: string;
}

export interface Service {
  id: string;
  type: string;
  serviceEndpoint: string | { uri: string; accept?: string[]; routingKeys?: string[] };
}

/** Empty for a DID that did not resolve, and only `id` for one that was revoked. */
export interface DidDocument {
  '@context'?: string[];
  id?: string;
  /** Assets have one; agents control themselves. */
  controller?: string;
  /** The first is the only key that signs and receives encrypted assets. */
  verificationMethod?: VerificationMethod[];
  authentication?: string[];
  assertionMethod?: string[];
  keyAgreement?: string[];
  service?: Service[];
}

interface DocumentMetadata {
  created?: string;
  updated?: string;
  deleted?: string;
  deactivated?: boolean;
  canonicalId?: string;
  versionId?: string;
  /** A decimal string, from "1". */
  versionSequence?: string;
  confirmed?: boolean;
  /** Bounds from a blockchain, on registries that have one. */
  timestamp?: unknown;
}

/** A version of a DID. A DID that is unknown or malformed is a result too, with `error` set. */
export interface Resolution {
  didDocument: DidDocument;
  didDocumentMetadata: DocumentMetadata;
  didDocumentData?: unknown;
  didDocumentRegistration?: Registration;
  didResolutionMetadata: { retrieved?: string; error?: 'notFound' | 'invalidDid' };
}

export interface ResolveOptions {
  /** The version in force at this time. */
  versionTime?: string | undefined;
  versionSequence?: number | undefined;
  /** Stop before the first change that the DID's registry has not confirmed. */
  confirm?: boolean | undefined;
  /** Check every signature and link in the history again. */
  verify?: boolean | undefined;
}
