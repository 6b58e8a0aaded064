export type VconFault =
  | 'too-large'
  | 'bad-gzip'
  | 'not-json'
  | 'duplicate-member'
  | 'too-deep'
  | 'ambiguous-form'
  | 'no-form'
  | 'missing-uuid'
  | 'bad-uuid'
  | 'bad-payload'
  | 'uuid-mismatch'
  | 'path-uuid-mismatch'
  | 'bad-critical'
  | 'unsupported-extension'
  | 'conflict'
  | 'invalid-body';

/** Bytes that are not an acceptable vCon, or a change that one cannot take. The message names the cause and never quotes the content. */
export class VconError extends Error {
  override readonly name = 'VconError';
  readonly code: VconFault;

  constructor(code: VconFault, message: string) {
    super(message);
    this.code = code;
  }
}

export const isTooLarge = (error: unknown): error is VconError =>
  error instanceof VconError && error.code === 'too-large';
