import { checkOperation, didOf, NodeError, type Operation, opid } from '@strongroom/did-cid';
import { NetworkError, readOnlyError } from '../errors.ts';
import type { Session } from './session.ts';

/**
 * An asset's operation is checked against the key that its controller had when it was signed. Were a rotation to
 * overtake it, the asset's history would never verify again. So those operations share this lock, and a rotation
 * takes it alone.
 */
export const SIGNING_LOCK = 'signing';

/** The node looked at the operation and did not store it. */
export const isRefusal = (error: unknown): error is NodeError =>
  error instanceof NodeError && ['invalid_operation', 'bad_signature', 'conflict'].includes(error.code);

/** Only blockchains have blocks to anchor an operation after. */
export async function latestBlockId({ node }: Session, registry: string): Promise<string | undefined> {
  return registry === 'local' || registry === 'hyperswarm' ? undefined : (await node.latestBlock(registry))?.hash;
}

/** Sends a signed operation once, and returns the DID that it made or changed. */
export async function submit(session: Session, operation: Operation): Promise<string> {
  if (session.keymaster.store.readOnly) throw readOnlyError();
  checkOperation(operation);
  session.signal?.throwIfAborted();
  const did = operation.type === 'create' ? didOf(operation) : operation.did;
  try {
    return await session.node.submit(operation);
  } catch (error) {
    if (!mayHaveArrived(error)) throw error;
    const stored = await session.node.resolve(did).catch(() => undefined);
    if (stored?.didDocumentMetadata.versionId === opid(operation)) return did;
    throw new NodeError(
      'unavailable',
      `${error.message}. It is unknown whether the change was made: resolve ${did} to see`,
    );
  } finally {
    session.resolver.forget(did);
  }
}

function mayHaveArrived(error: unknown): error is NodeError {
  if (!(error instanceof NodeError) || error.code !== 'unavailable') return false;
  return !(error.cause instanceof NetworkError && error.cause.failure === 'unreachable');
}
