import { VconError } from './errors.ts';
import { inflate, isGzip } from './gzip.ts';
import { decodeText, isObject, type JsonObject, MAX_DEPTH, parseObject } from './json.ts';

export type VconForm = 'unsigned' | 'signed' | 'encrypted';

export interface OpenedVcon {
  form: VconForm;
  /** Whether the outermost bytes are gzip. */
  gzip: boolean;
  /** The unsigned vCon, which in a signed file is the innermost payload. Of an encrypted one, the JWE. */
  document: JsonObject;
  /** The signatures of every layer, outermost first, each with its layer's `payload`. None is verified yet. */
  signatures: JsonObject[];
}

const UNSIGNED_MEMBERS = ['uuid', 'parties', 'dialog', 'analysis', 'attachments'];
/** A general JWE lists `recipients`; a flattened one (RFC 7516, section 7.2.2) is known by its other members. */
const JWE_MEMBERS = ['recipients', 'encrypted_key', 'iv', 'tag'];

/**
 * Opens a vCon down to its innermost document, through gzip and any signed layers. One budget of `maxInflatedBytes`
 * covers them all; a stored vCon has met it already and needs none.
 *
 * @example
 * const { form, document } = openVcon(bytes);
 * if (form !== 'encrypted') console.log(document.subject);
 */
export function openVcon(bytes: Buffer, maxInflatedBytes = Number.POSITIVE_INFINITY): OpenedVcon {
  let budget = maxInflatedBytes;
  const read = (layer: Buffer): JsonObject => {
    if (!isGzip(layer)) return parseObject(decodeText(layer));
    const inflated = inflate(layer, budget);
    budget -= inflated.length;
    return parseObject(decodeText(inflated));
  };

  let document = read(bytes);
  const form = formOf(document);
  if (form === 'ambiguous') throw new VconError('ambiguous-form', 'The object is both a JWS and a JWE.');
  if (!form) throw new VconError('no-form', 'The object has no uuid, and is neither a JWS nor a JWE.');

  let signatures: JsonObject[] = [];
  for (let layers = 1, inner: VconForm = form; inner === 'signed'; layers++) {
    if (layers > MAX_DEPTH) throw new VconError('too-deep', `The vCon is signed more than ${MAX_DEPTH} times over.`);
    const { payload } = document;
    signatures = signatures.concat(signaturesOf(document).map((signature) => ({ ...signature, payload })));
    document = readPayload(document, read);
    const found = formOf(document);
    if (found !== 'signed' && found !== 'unsigned') {
      throw new VconError('bad-payload', 'The payload is neither an unsigned nor a signed vCon.');
    }
    inner = found;
  }
  return { form, gzip: isGzip(bytes), document, signatures };
}

/** The JSON text of a stored vCon: inflated if need be, and less a byte order mark. */
export function vconText(bytes: Buffer, maxInflatedBytes?: number): string {
  return decodeText(isGzip(bytes) ? inflate(bytes, maxInflatedBytes) : bytes);
}

function formOf(document: JsonObject): VconForm | 'ambiguous' | undefined {
  const signed = 'payload' in document && ('signatures' in document || 'signature' in document);
  // The draft's early examples spell it `cyphertext`.
  const encrypted =
    ('ciphertext' in document || 'cyphertext' in document) && JWE_MEMBERS.some((name) => name in document);
  if (signed) return encrypted ? 'ambiguous' : 'signed';
  if (encrypted) return 'encrypted';
  return UNSIGNED_MEMBERS.some((name) => name in document) ? 'unsigned' : undefined;
}

function signaturesOf(jws: JsonObject): JsonObject[] {
  const { header, signature } = jws;
  const listed: unknown = 'signatures' in jws ? jws.signatures : [{ protected: jws.protected, header, signature }];
  const isSignature = (entry: unknown): entry is JsonObject =>
    isObject(entry) && (entry.header === undefined || isObject(entry.header));
  if (Array.isArray(listed) && listed.every(isSignature)) return listed;
  throw new VconError('bad-payload', '`signatures` must be a list of objects, and each `header` an object.');
}

function readPayload({ payload }: JsonObject, read: (layer: Buffer) => JsonObject): JsonObject {
  // Node's decoder skips what it does not understand, so strictness is judged by encoding again.
  const bytes = typeof payload === 'string' ? Buffer.from(payload, 'base64url') : undefined;
  if (!bytes || bytes.toString('base64url') !== payload) {
    throw new VconError('bad-payload', '`payload` must be base64url without padding.');
  }
  try {
    return read(bytes);
  } catch (error) {
    if (!(error instanceof VconError)) throw error;
    throw new VconError(error.code === 'not-json' ? 'bad-payload' : error.code, `In the payload: ${error.message}`);
  }
}
