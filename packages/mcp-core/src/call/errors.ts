/**
 * A failure whose message is written for the caller. Over HTTP, callers learn the message of no other error.
 *
 * @example
 * if (!note) throw new PublicError('There is no note with that title.');
 */
export class PublicError extends Error {
  override readonly name: string = 'PublicError';
}

export type RefusalReason =
  | 'rate-limited'
  | 'at-capacity'
  | 'unknown-tool'
  | 'forbidden'
  | 'invalid-arguments'
  | 'unconfirmed'
  | 'declined'
  | 'input-required'
  | 'audit-failed';

interface RefusalOptions extends ErrorOptions {
  retryAfterMs?: number;
  scope?: string | undefined;
}

/** Why the library refused or paused a call, as opposed to a failure of the tool's own work. */
export class Refusal extends PublicError {
  override readonly name = 'Refusal';
  readonly reason: RefusalReason;
  /** For `rate-limited`: the wait until the caller's window ends. */
  readonly retryAfterMs: number | undefined;
  /** For `forbidden`: the scope that the caller lacks. An OAuth client is told to ask its user for it. */
  readonly scope: string | undefined;

  constructor(reason: RefusalReason, message: string, options: RefusalOptions = {}) {
    super(message, options);
    this.reason = reason;
    this.retryAfterMs = options.retryAfterMs;
    this.scope = options.scope;
  }
}
