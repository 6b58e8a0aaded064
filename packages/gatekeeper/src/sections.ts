// The three sections of a DID, each read from the operation that last set it.
import type { DidDocument, Operation, Registration } from '@strongroom/did-cid';

const CONTEXT = 'https://www.w3.org/ns/did/v1';

export function documentOf(operation: Operation, did: string): DidDocument {
  if (operation.type === 'delete') return { id: did };
  if (operation.type === 'update') return operation.doc.didDocument ?? {};
  const { registration, controller, publicJwk } = operation;
  if (registration.type === 'asset') return { '@context': [CONTEXT], id: did, controller };
  return {
    '@context': [CONTEXT],
    id: did,
    verificationMethod: [
      { id: '#key-1', controller: did, type: 'EcdsaSecp256k1VerificationKey2019', publicKeyJwk: publicJwk },
    ],
    authentication: ['#key-1'],
    assertionMethod: ['#key-1'],
  };
}

export function dataOf(operation: Operation): unknown {
  if (operation.type === 'update') return operation.doc.didDocumentData;
  return operation.type === 'create' && operation.registration.type === 'asset' ? operation.data : {};
}

export function registrationOf(operation: Operation): Registration {
  if (operation.type === 'create') return operation.registration;
  if (operation.type === 'update' && operation.doc.didDocumentRegistration)
    return operation.doc.didDocumentRegistration;
  throw new Error('The history is corrupt: a version points at an operation that has no registration');
}
