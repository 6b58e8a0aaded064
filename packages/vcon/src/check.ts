import { VconError } from './errors.ts';
import { isGzip } from './gzip.ts';
import { isObject, type Json, type JsonObject } from './json.ts';
import { type OpenedVcon, openVcon, outerBytesOf, type VconInput } from './open.ts';
import { namingFormat } from './sniff.ts';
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
export function checkVcon(input: VconInput, options: CheckOptions): CheckedVcon {
  const opened = openSent(input, options);
  const uuid = requireUuid(writtenUuid(opened), opened.form === 'encrypted' ? 'unprotected.uuid' : 'uuid');
  checkContent(opened, uuid, options);
  return { ...opened, uuid };
}

/** The same checks, for a vCon that can be given a uuid if it has no valid one. */
export function checkDelivery(input: VconInput, options: CheckOptions): OpenedVcon & { uuid: string | undefined } {
  const opened = openSent(input, options);
  const uuid = parseUuid(writtenUuid(opened));
  checkContent(opened, uuid, options);
  return { ...opened, uuid };
}

/** Whatever stands where the uuid belongs. */
export function writtenUuid({ form, document }: OpenedVcon): Json | undefined {
  if (form !== 'encrypted') return document.uuid;
  return isObject(document.unprotected) ? document.unprotected.uuid : undefined;
}

export const notGzip = () => new VconError('bad-gzip', 'The body is labelled as gzip but is not gzip.');

function openSent(input: VconInput, { declaredGzip, maxInflatedBytes }: CheckOptions): OpenedVcon {
  const bytes = outerBytesOf(input);
  if (declaredGzip && !isGzip(bytes)) throw notGzip();
  try {
    return openVcon(input, maxInflatedBytes);
  } catch (error) {
    throw namingFormat(bytes, error);
  }
}

function checkContent({ form, document, signatures }: OpenedVcon, uuid: string | undefined, options: CheckOptions) {
  if (form === 'encrypted') return;
  checkCritical(document, options.supportedCritical);
  for (const { header } of signatures) {
    if (uuid && isObject(header) && 'uuid' in header && parseUuid(header.uuid) !== uuid) {
      throw new VconError('uuid-mismatch', "A signature's header names another uuid than the payload does.");
    }
  }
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
