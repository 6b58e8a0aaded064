export type RefusalReason =
  | 'rate-limited'
  | 'at-capacity'
  | 'unknown-tool'
  | 'forbidden'
  | 'invalid-arguments'
  | 'unconfirmed'
  | 'declined'
  | 'audit-failed';

/** Why the call path turned a call away, as opposed to a failure of the tool's own work. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly reason: RefusalReason;
  /** For `rate-limited`: the wait until the caller's window ends. */
  readonly retryAfterMs: number | undefined;

  constructor(reason: RefusalReason, message: string, options: ErrorOptions & { retryAfterMs?: number } = {}) {
    super(message, options);
    this.reason = reason;
    this.retryAfterMs = options.retryAfterMs;
  }
}
