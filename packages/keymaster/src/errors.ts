export type ErrorCode = 'invalid-parameter' | 'invalid-did' | 'unknown-id' | 'keymaster' | 'lightning-not-configured';

/** The caller's input or the wallet's state is at fault. The messages are Archon's: `<type>: <detail>`. */
export class WalletError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export const invalidParameter = (detail: string) =>
  new WalletError('invalid-parameter', `Invalid parameter: ${detail}`);
export const invalidDid = (detail: string) => new WalletError('invalid-did', `Invalid DID: ${detail}`);
export const keymasterError = (detail: string) => new WalletError('keymaster', `Keymaster: ${detail}`);
export const readOnlyError = () => new Error('This server is read-only (ARCHON_MCP_READ_ONLY), so nothing was changed');
export const unknownId = (detail?: string) => new WalletError('unknown-id', `Unknown ID${detail ? `: ${detail}` : ''}`);

export type NetworkFailure =
  /** No connection was made, so the request had no effect. */
  | 'unreachable'
  /** The request was never sent, because our own rules forbid it. */
  | 'forbidden'
  /** The request may have arrived, but no whole answer came back. */
  | 'no-answer'
  /** The host answered, with an error status or with something unusable. */
  | 'bad-answer';

/** A request failed, so the answer is unknown. Never report it as `null`, an empty list or `false`. */
export class NetworkError extends Error {
  readonly failure: NetworkFailure;
  readonly status: number | undefined;

  constructor(failure: NetworkFailure, message: string, status?: number) {
    super(message);
    this.failure = failure;
    this.status = status;
  }
}

/** Gives `undefined` if the work throws a `WalletError`. Node, network and disk errors still throw. */
export async function unlessRefused<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof WalletError) return undefined;
    throw error;
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** The `code` of a system error, such as `ENOENT`. */
export const codeOf = (error: unknown) => (error instanceof Error && 'code' in error ? String(error.code) : undefined);
