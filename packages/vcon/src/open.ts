import { VconError, type VconFault } from './errors.ts';
import { InflationBudget, inflate, isGzip } from './gzip.ts';
import { decodeText, isObject, type Json, type JsonObject, MAX_DEPTH, parseObject, textOf } from './json.ts';
import { notStrictPayload } from './media/base64.ts';
import { STAND_IN_LENGTH } from './media/stand-in.ts';

export type VconForm = 'unsigned' | 'signed' | 'encrypted';

/** A vCon's text with stand-ins for its media. If its `payload` is a stand-in, what that holds comes with it. */
export interface Skeleton {
  text: Uint8Array;
  payload?: Skeleton | { fault: { code: VconFault; message: string } } | undefined;
}

/** A vCon to parse: all of its bytes, or its skeleton. */
export type VconInput = Uint8Array | Skeleton;

export function outerBytesOf(input: VconInput): Buffer {
  const bytes = 'text' in input ? input.text : input;
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export interface OpenedVcon {
  form: VconForm;
  /** Whether the outermost bytes are gzip. */
  gzip: boolean;
  /** Their length once inflated, or null if they are not. */
  inflatedSize: number | null;
  /** The JSON text of `document`. */
  text: string;
  /** The unsigned vCon, which in a signed file is the innermost payload. Of an encrypted one, the JWE. */
  document: JsonObject;
  /** The outermost object of a signed vCon. Its members beside the payload are not signed. */
  envelope?: JsonObject | undefined;
  /** The signatures of every layer, outermost first, each with its layer's `payload`. None is verified yet. */
  signatures: JsonObject[];
}

export const signedTooOften = () => new VconError('too-deep', `The vCon is signed more than ${MAX_DEPTH} times over.`);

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
export function openVcon(input: VconInput, maxInflatedBytes?: number): OpenedVcon {
  const budget = new InflationBudget(maxInflatedBytes);
  const read = (layer: VconInput) => {
    const sent = outerBytesOf(layer);
    const inflated = isGzip(sent) ? inflate(sent, budget.left) : undefined;
    budget.spend(inflated?.length ?? 0);
    const text = decodeText(inflated ?? sent);
    const cutPayload = 'text' in layer ? layer.payload : undefined;
    return { text, document: parseObject(text), inflatedSize: inflated?.length ?? null, cutPayload };
  };

  let layer = read(input);
  const { inflatedSize, document: outermost } = layer;
  const form = formOf(layer.document);
  if (form === 'ambiguous') throw new VconError('ambiguous-form', 'The object is both a JWS and a JWE.');
  if (!form)
    throw new VconError(
      'no-form',
      'The object has none of uuid, parties, dialog, analysis and attachments, and is neither a JWS nor a JWE. If a member of it holds the vCon, send that member.',
    );

  let signatures: JsonObject[] = [];
  for (let layers = 1, inner: VconForm = form; inner === 'signed'; layers++) {
    if (layers > MAX_DEPTH) throw signedTooOften();
    const { document, cutPayload } = layer;
    const { payload } = document;
    signatures = signatures.concat(signaturesOf(document).map((signature) => ({ ...signature, payload })));
    layer = readPayload(payload, cutPayload, read);
    const found = formOf(layer.document);
    if (found !== 'signed' && found !== 'unsigned') {
      throw new VconError('bad-payload', 'The payload is neither an unsigned nor a signed vCon.');
    }
    inner = found;
  }
  const { text, document } = layer;
  const envelope = form === 'signed' ? outermost : undefined;
  return { form, gzip: inflatedSize !== null, inflatedSize, text, document, envelope, signatures };
}

/** The JSON text of a stored vCon: inflated if need be, and less a byte order mark. */
export function vconText(input: VconInput, maxInflatedBytes?: number): string {
  const bytes = outerBytesOf(input);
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

function decodePayload(payload: Json | undefined): Buffer {
  // Node's decoder skips what it does not understand, so strictness is judged by encoding again.
  const bytes = typeof payload === 'string' ? Buffer.from(payload, 'base64url') : undefined;
  if (!bytes || bytes.toString('base64url') !== payload) throw notStrictPayload();
  return bytes;
}

function readPayload<Read>(
  payload: Json | undefined,
  cut: Skeleton['payload'],
  read: (layer: VconInput) => Read,
): Read {
  // Whatever follows the stand-in is what the cut could not take, and so is not base64.
  if (cut && textOf(payload).length !== STAND_IN_LENGTH) throw notStrictPayload();
  const layer = cut ?? decodePayload(payload);
  try {
    if ('fault' in layer) throw new VconError(layer.fault.code, layer.fault.message);
    return read(layer);
  } catch (error) {
    if (!(error instanceof VconError)) throw error;
    throw new VconError(error.code === 'not-json' ? 'bad-payload' : error.code, `In the payload: ${error.message}`);
  }
}
