import { VconError } from './errors.ts';
import { isGzip } from './gzip.ts';
import { isObject, type Json, type JsonObject } from './json.ts';
import { type OpenedVcon, openVcon } from './open.ts';
import { parseUuid } from './uuid.ts';

export interface CheckOptions {
  maxInflatedBytes: number;
  /** The extensions that a vCon may name as critical. */
  supportedCritical: readonly string[];
  /** The sender said that the bytes are gzip. */
  declaredGzip?: boolean;
}

export interface CheckedVcon extends OpenedVcon {
  /** In lower case. */
  uuid: string;
}

/**
 * Checks what an archive needs to keep a vCon: unambiguous JSON, one uuid, and no critical extension that it does not
 * know. No schema is applied and no signature verified. Throws a {@link VconError}.
 *
 * @example
 * const { uuid } = checkVcon(bytes, { maxInflatedBytes: 64 * 2 ** 20, supportedCritical: [] });
 */
export function checkVcon(bytes: Buffer, options: CheckOptions): CheckedVcon {
  if (options.declaredGzip && !isGzip(bytes)) {
    throw new VconError('bad-gzip', 'The body is labelled as gzip but is not gzip.');
  }
  const opened = openVcon(bytes, options.maxInflatedBytes);
  const { form, document, signatures } = opened;

  if (form === 'encrypted') {
    const { unprotected } = document;
    return { ...opened, uuid: requireUuid(isObject(unprotected) ? unprotected.uuid : undefined, 'unprotected.uuid') };
  }

  const uuid = requireUuid(document.uuid, 'uuid');
  checkCritical(document, options.supportedCritical);
  for (const { header } of signatures) {
    if (isObject(header) && 'uuid' in header && parseUuid(header.uuid) !== uuid) {
      throw new VconError('uuid-mismatch', "A signature's header names another uuid than the payload does.");
    }
  }
  return { ...opened, uuid };
}

function requireUuid(value: Json | undefined, member: string): string {
  if (value === undefined) throw new VconError('missing-uuid', `The vCon has no \`${member}\`. Give it one.`);
  const uuid = parseUuid(value);
  if (!uuid) throw new VconError('bad-uuid', `\`${member}\` must be a string of 8-4-4-4-12 hexadecimal digits.`);
  return uuid;
}

/** `must_support` is the name that `critical` had before vCon 0.4.0. */
function checkCritical({ critical = [], must_support = [] }: JsonObject, supported: readonly string[]): void {
  if (!isNameList(critical) || !isNameList(must_support)) {
    throw new VconError('bad-critical', '`critical` and `must_support` must be lists of strings.');
  }
  if (!critical.concat(must_support).every((name) => supported.includes(name))) {
    throw new VconError(
      'unsupported-extension',
      "The vCon marks as critical an extension that is not in this server's `supported_critical`.",
    );
  }
}

function isNameList(value: Json): value is string[] {
  return Array.isArray(value) && value.every((name) => typeof name === 'string');
}
