export type NodeErrorCode =
  /** The operation breaks a rule, and sending it again will not help. */
  | 'invalid_operation'
  /** The signature is not that of the key which controls the DID. */
  | 'bad_signature'
  /** Another operation came first: resolve again, reapply the change and resubmit. */
  | 'conflict'
  | 'invalid_request'
  | 'too_large'
  | 'not_found'
  | 'unauthorized'
  /** The node does not offer this service. */
  | 'unsupported'
  | 'rate_limited'
  /** The node is down or slow, or its answer makes no sense. A write may have happened all the same. */
  | 'unavailable';

/** A node's refusal or failure. Callers switch on `code`; `message` starts with Archon's wording where it has one. */
export class NodeError extends Error {
  override readonly name = 'NodeError';
  readonly code: NodeErrorCode;

  constructor(code: NodeErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

const OPERATION_CODES = new Map<string, NodeErrorCode>([
  ['previd', 'conflict'],
  ['proof', 'bad_signature'],
  ['size', 'too_large'],
]);

/**
 * Refuses an operation. `detail` is Archon's short name for the cause, which also decides the code, so a client can
 * rebuild the error from the text after `Invalid operation: ` in a node's answer.
 */
export function invalidOperation(detail: string, explanation?: string): NodeError {
  const code = OPERATION_CODES.get(detail.replace(/ \(.*/s, '')) ?? 'invalid_operation';
  return new NodeError(code, `Invalid operation: ${detail}${explanation ? ` (${explanation})` : ''}`);
}
