import { addProof, type CreateOperation, didOf } from '@strongroom/did-cid';
import type { Keyring } from '../crypto/keyring.ts';

const EPOCH = '1970-01-01T00:00:00.000Z';

/**
 * The create operation of the agent that points to a wallet's latest backup. It is the same every time, so the
 * recovery phrase alone finds it. Each registry gives a different one.
 */
export function seedBankOperation({ root }: Keyring, registry: string): CreateOperation {
  const registration = { version: 1, type: 'agent', registry } as const;
  return addProof(
    { type: 'create', created: EPOCH, registration, publicJwk: root.publicJwk } as const,
    root.privateKey,
    {
      created: EPOCH,
      verificationMethod: '#key-1',
      proofPurpose: 'authentication',
    },
  );
}

export const seedBankDid = (keys: Keyring, registry: string) => didOf(seedBankOperation(keys, registry));
