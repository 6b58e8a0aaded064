import { Refusal } from '@strongroom/mcp-core';
import { VconError } from '@strongroom/vcon';
import { CapacityError, StoreError, type StoreStatuses } from '@strongroom/vcon-store';

/** The store writes a refusal's status into the audit log, so the answer must give the same one. */
type Problems = Record<string, readonly [status: number, title: string]> & {
  [Code in keyof StoreStatuses]: readonly [status: StoreStatuses[Code], title: string];
};

/** Every problem type, with its status and title. docs/vcon-server/problems.md says when each is sent. */
export const PROBLEMS = {
  'bad-body': [400, 'The body did not arrive whole'],
  'bad-path-uuid': [400, 'The uuid in the path is malformed'],
  'bad-path-version': [400, 'The version id in the path is malformed'],
  'bad-query': [400, 'A query parameter is not valid'],
  unauthorized: [401, 'A valid key is required'],
  'key-expired': [401, 'The key has expired'],
  forbidden: [403, 'The key lacks the scope for this'],
  'wrong-listener': [403, 'The key belongs on the other listener'],
  'not-found': [404, 'No such vCon or version'],
  'unknown-tenant': [404, 'No such tenant'],
  'unknown-key': [404, 'No such key'],
  'unknown-hold': [404, 'No such hold'],
  'unknown-tool': [404, 'No such tool'],
  timeout: [408, 'The body arrived too slowly'],
  conflict: [409, 'The uuid holds another vCon'],
  immutable: [409, 'A signed or encrypted vCon cannot be replaced'],
  'not-deleted': [409, 'The vCon is not deleted'],
  'name-taken': [409, 'The tenant name is taken'],
  'holds-vcons': [409, 'The tenant still keeps vCons'],
  'under-hold': [409, 'A vCon is under a legal hold'],
  'several-holds': [409, 'The vCon has several holds'],
  gone: [410, 'The vCon was deleted'],
  'precondition-failed': [412, 'The version named is not the current one'],
  'too-large': [413, 'The body is too large'],
  'unsupported-media-type': [415, 'The media type is not supported'],
  'bad-range': [416, 'The range lies outside the recording'],
  'bad-gzip': [422, 'The gzip data is not valid'],
  'not-json': [422, 'The vCon is not a JSON object'],
  'duplicate-member': [422, 'An object repeats a member'],
  'too-deep': [422, 'The vCon is nested too deeply'],
  'ambiguous-form': [422, 'The vCon is both signed and encrypted'],
  'no-form': [422, 'The object is not a vCon'],
  'missing-uuid': [422, 'The vCon has no uuid'],
  'bad-uuid': [422, "The vCon's uuid is malformed"],
  'bad-payload': [422, 'The signed payload is not a vCon'],
  'uuid-mismatch': [422, 'The signature and the payload name different uuids'],
  'bad-critical': [422, 'The list of critical extensions is malformed'],
  'unsupported-extension': [422, 'A critical extension is not supported'],
  'path-uuid-mismatch': [422, 'The vCon has another uuid than the one to replace'],
  'invalid-body': [422, 'The body is not valid'],
  'bad-scopes': [422, 'The scopes are not valid'],
  'bad-expiry': [422, 'The expiry is not valid'],
  'invalid-arguments': [422, 'The arguments do not fit the tool'],
  'precondition-required': [428, 'If-Match is required'],
  'rate-limited': [429, 'The key is making too many calls'],
  cancelled: [499, 'The client left before the answer'],
  damaged: [500, 'The stored version is damaged'],
  internal: [500, 'The server failed'],
  unavailable: [503, 'The store is unavailable'],
  'audit-failed': [503, 'The audit record could not be written'],
  'limit-reached': [503, "The tenant's encryption key must be rotated"],
  'at-capacity': [503, 'The server is running too many calls'],
} as const satisfies Problems;

export type ProblemCode = keyof typeof PROBLEMS;

/** A refusal or failure as a client learns of it (RFC 9457). `detail` names the cause and never quotes content. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly code: ProblemCode;
  readonly status: number;
  readonly detail: string | undefined;

  constructor(code: ProblemCode, detail?: string, options?: ErrorOptions) {
    const [status, title] = PROBLEMS[code];
    super(detail ?? title, options);
    this.code = code;
    this.status = status;
    this.detail = detail;
  }

  get document() {
    const { code, detail, status } = this;
    return {
      ...(detail && { detail }),
      status,
      title: PROBLEMS[code][1],
      type: `https://vcon-server.com/problems/${code}`,
    };
  }
}

export const tooLarge = (limit: number) => new Problem('too-large', `A body may be at most ${limit} bytes.`);

/** Only errors that were worded for a client pass their message on. */
export function problemOf(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof StoreError || error instanceof VconError || error instanceof CapacityError) {
    return new Problem(error.code, error.message);
  }
  if (error instanceof Refusal) {
    const { reason, message } = error;
    return new Problem(Object.hasOwn(PROBLEMS, reason) ? (reason as ProblemCode) : 'invalid-arguments', message);
  }
  return new Problem('internal');
}
