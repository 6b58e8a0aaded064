const STATUS = {
  'bad-query': 400,
  unauthorized: 401,
  'key-expired': 401,
  'not-found': 404,
  'unknown-tenant': 404,
  'unknown-key': 404,
  'unknown-hold': 404,
  conflict: 409,
  immutable: 409,
  'not-deleted': 409,
  'name-taken': 409,
  'holds-vcons': 409,
  'under-hold': 409,
  'several-holds': 409,
  gone: 410,
  'precondition-failed': 412,
  'invalid-body': 422,
  'bad-scopes': 422,
  'bad-expiry': 422,
  damaged: 500,
  internal: 500,
  unavailable: 503,
  'audit-failed': 503,
  'limit-reached': 503,
} as const;

export type StoreStatuses = typeof STATUS;
export type StoreErrorCode = keyof StoreStatuses;

/**
 * A refused or failed operation. `code` is the problem slug of the HTTP API, and the message is safe to show a client.
 * The store has already written the audit record, if one could be written.
 */
export class StoreError extends Error {
  override readonly name = 'StoreError';
  readonly code: StoreErrorCode;
  readonly status: number;

  constructor(code: StoreErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.status = STATUS[code];
  }
}

export const hasCode = <Code extends StoreErrorCode>(
  error: unknown,
  code: Code,
): error is StoreError & { code: Code } => error instanceof StoreError && error.code === code;

export type SetupErrorCode =
  | 'bad-master-key'
  | 'wrong-master-key'
  | 'newer-schema'
  | 'foreign-data'
  | 'bad-bucket'
  | 'bad-backup'
  | 'bad-journal'
  | 'no-store'
  | 'wrong-store'
  | 'not-empty'
  | 'in-use';

/** A fault in how the store is set up. The message tells the operator what to change. */
export class SetupError extends Error {
  override readonly name = 'SetupError';
  readonly code: SetupErrorCode;

  constructor(code: SetupErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
