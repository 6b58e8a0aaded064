import { setTimeout as sleep } from 'node:timers/promises';
import {
  checkOperation,
  checkRegistries,
  checkSignature,
  didOf,
  invalidOperation,
  NodeError,
  type Operation,
  opid,
  signerOf,
} from '@strongroom/did-cid';
import { NetworkError, readOnlyError } from '../errors.ts';
import type { Session } from './session.ts';
import { type Intent, outcomeOf, rememberUnconfirmed, type Sent } from './unconfirmed.ts';

/** The node may still be at work on an operation whose answer was lost, so it is asked more than once. */
const CONFIRM_PAUSES_MS = [0, 200, 800];
const CONFIRM_MS = 5000;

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

/**
 * Sends a signed operation, and returns the DID that it made or changed. If no clear answer comes, asks the node what
 * became of it. If that stays unknown, an operation with an `intent` is kept for `reconcileUnconfirmed`.
 */
export async function submit(session: Session, operation: Operation, intent?: Intent): Promise<string> {
  if (session.keymaster.store.readOnly) throw readOnlyError();
  checkOperation(operation);
  session.signal?.throwIfAborted();
  const did = operation.type === 'create' ? didOf(operation) : operation.did;
  try {
    return await session.node.submit(operation);
  } catch (error) {
    if (!mayHaveArrived(error)) throw error;
    const sent = { did, versionId: opid(operation), ...(operation.type !== 'create' && { previd: operation.previd }) };
    if (await confirmStored(session, operation, sent)) return did;
    if (intent) await rememberUnconfirmed(session, sent, intent);
    const advice = intent ? 'the wallet will first look for this one, and keep it if it was made' : 'it does no harm';
    throw new NodeError(
      'unavailable',
      `${error.message}. It is unknown whether ${did} was ${sent.previd ? 'changed' : 'made'}. ` +
        `Wait a minute, then repeat the call: ${advice}`,
    );
  } finally {
    session.resolver.forget(did);
  }
}

function mayHaveArrived(error: unknown): error is NodeError {
  if (!(error instanceof NodeError) || error.code !== 'unavailable') return false;
  return !(error.cause instanceof NetworkError && error.cause.failure === 'unreachable');
}

/** Gives `false` if the outcome stays unknown. Throws a refusal if the node cannot have accepted the operation. */
async function confirmStored(session: Session, operation: Operation, sent: Sent): Promise<boolean> {
  const giveUpAt = performance.now() + CONFIRM_MS;
  for (const pause of CONFIRM_PAUSES_MS) {
    if (performance.now() > giveUpAt) break;
    await sleep(pause);
    try {
      const outcome = await outcomeOf(session, sent);
      if (outcome === 'stored') return true;
      if (outcome === 'superseded') throw invalidOperation('previd', 'another change came first');
      await checkAcceptable(session, operation);
      // A DID is the hash of its create operation, so sending that again cannot make a second. Archon's node would
      // append an update twice.
      if (operation.type !== 'create' || session.signal?.aborted) continue;
      await session.node.submit(operation);
      return true;
    } catch (error) {
      if (isRefusal(error) || !(error instanceof NodeError)) throw error;
    }
  }
  return false;
}

/** A Drawbridge answers a refusal and a fault with the same 502, so the node's own checks are repeated here. */
async function checkAcceptable({ node }: Session, operation: Operation): Promise<void> {
  const signer = signerOf(operation.proof);
  const [offered, target] = await Promise.all([
    node.registries(),
    operation.type === 'create' ? undefined : node.resolve(operation.did),
  ]);
  const isAsset = operation.type === 'create' ? operation.controller : target?.didDocument.controller;
  const controller = isAsset ? await node.resolve(signer, { confirm: true }) : undefined;
  if (controller?.didResolutionMetadata.error) throw invalidOperation('controller not found');
  if (controller?.didDocumentMetadata.deactivated) throw invalidOperation('DID deactivated', 'its controller');
  if (controller) checkSignature(operation, controller.didDocument);
  checkRegistries(operation, offered, target ?? controller);
}
