import { createPublicKey, type KeyObject, X509Certificate } from 'node:crypto';
import { labelOf } from './conversation/fields.ts';
import { isObject, type Json, type JsonObject, listOf, textOf } from './json.ts';
import type { ByteSource } from './media/byte-source.ts';
import { fitsPayload } from './media/signature.ts';
import { standInAt } from './media/stand-in.ts';
import type { OpenedVcon } from './open.ts';

export interface SignatureCheck {
  /** Whether the signature fits the content and the key that came with it. That alone says nothing of who signed. */
  status: 'valid' | 'invalid' | 'unverifiable';
  /** Whether the certificate of a valid signature leads to a configured root. */
  chain: 'trusted' | 'expired' | 'untrusted' | null;
  /** The name in the certificate of a valid signature. */
  signer: string | null;
  /** Why it is not valid. */
  reason: string | null;
}

// Real files have one or two signatures, and chains of two or three. Each signature costs a hash of the whole vCon.
const MAX_SIGNATURES = 16;
const MAX_CHAIN = 10;

const failed = (status: SignatureCheck['status'], reason: string) => ({ status, chain: null, signer: null, reason });
const DOES_NOT_FIT = failed('invalid', 'it does not fit the content, which may have been changed');

/**
 * Checks each signature, outermost first, against the certificate or key in its own header. Nothing is fetched.
 * `roots` are PEM certificates, and `media` holds the payloads for which the signatures have stand-ins.
 */
export async function verifySignatures(
  { form, signatures }: Pick<OpenedVcon, 'form' | 'signatures'>,
  roots: readonly string[],
  media?: ReadonlyMap<string, { written: ByteSource }>,
): Promise<SignatureCheck[]> {
  if (form === 'signed' && signatures.length === 0) return [failed('unverifiable', 'its list of signatures is empty')];
  const checks: SignatureCheck[] = [];
  for (const signature of signatures.slice(0, MAX_SIGNATURES)) {
    const cut = media?.get(standInAt(textOf(signature.payload))?.id ?? '');
    checks.push(await verifySignature(signature, roots, cut?.written));
  }
  if (signatures.length <= MAX_SIGNATURES) return checks;
  return [...checks, failed('unverifiable', `only the first ${MAX_SIGNATURES} of ${signatures.length} are checked`)];
}

export function protectedHeaderOf(signature: JsonObject): JsonObject {
  try {
    const header: unknown = JSON.parse(Buffer.from(textOf(signature.protected), 'base64url').toString());
    return isObject(header) ? header : {};
  } catch {
    return {};
  }
}

async function verifySignature(
  signature: JsonObject,
  roots: readonly string[],
  cutPayload?: ByteSource,
): Promise<SignatureCheck> {
  const signed = protectedHeaderOf(signature);
  const { alg, x5c, jwk } = { ...(isObject(signature.header) ? signature.header : {}), ...signed };
  if (!x5c && !jwk) return failed('unverifiable', 'it carries no certificate or key');
  const credentials = readCredentials(x5c, jwk);
  if (!credentials) return failed('unverifiable', 'its certificate or key cannot be read');

  const { flattenedVerify } = await import('jose/jws/flattened/verify');
  try {
    // The draft's own example repeats members in both headers, which RFC 7515 forbids, so only one is passed on.
    const jws = {
      payload: textOf(signature.payload),
      signature: textOf(signature.signature),
      ...(signature.protected !== undefined && { protected: textOf(signature.protected) }),
      ...(signed.alg === undefined && { header: { alg: textOf(alg) } }),
    };
    await flattenedVerify(jws, credentials.key);
    // It fits the stand-in, so it does not fit the payload.
    if (cutPayload) return DOES_NOT_FIT;
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? error.code : undefined;
    if (code === 'ERR_JWS_INVALID') return failed('invalid', 'it is malformed');
    if (code !== 'ERR_JWS_SIGNATURE_VERIFICATION_FAILED') {
      return failed('unverifiable', 'its algorithm, key or critical header is not supported');
    }
    // Given a stand-in, jose has judged the headers and the key. What remains is to try the real payload.
    const fits = cutPayload ? await fitsPayload(signature, textOf(alg), credentials.key, cutPayload) : false;
    if (fits === undefined) return failed('unverifiable', 'its algorithm cannot check a vCon of this size');
    if (!fits) return DOES_NOT_FIT;
  }
  const { certificates } = credentials;
  const subject = certificates[0]?.subject ?? '';
  const signer = labelOf(/^CN=(.+)/m.exec(subject)?.[1], subject);
  return { status: 'valid', chain: chainOf(certificates, roots.map(parsedRoot)), signer, reason: null };
}

function readCredentials(x5c: Json | undefined, jwk: Json | undefined) {
  try {
    const certificates = (typeof x5c === 'string' ? [x5c] : listOf(x5c))
      .slice(0, MAX_CHAIN)
      .map((text) => new X509Certificate(Buffer.from(textOf(text).replace(/-----[A-Z ]+-----/g, ''), 'base64')));
    const key: KeyObject = certificates[0]?.publicKey ?? createPublicKey({ format: 'jwk', key: jwk as JsonObject });
    return { certificates, key };
  } catch {
    return undefined;
  }
}

const parsedRoots = new Map<string, X509Certificate>();

function parsedRoot(pem: string): X509Certificate {
  const root = parsedRoots.get(pem) ?? new X509Certificate(pem);
  parsedRoots.set(pem, root);
  return root;
}

const issued = (issuer: X509Certificate, subject: X509Certificate) =>
  issuer.ca && subject.checkIssued(issuer) && subject.verify(issuer.publicKey);

/** Dates are judged today: a vCon's own times are the signer's word, and there is no timestamp to say better. */
const isCurrent = ({ validFrom, validTo }: X509Certificate) =>
  Date.parse(validFrom) <= Date.now() && Date.now() <= Date.parse(validTo);

/** In `x5c`, each certificate is issued by the next (RFC 7515, section 4.1.6). */
function chainOf(certificates: X509Certificate[], roots: X509Certificate[]): SignatureCheck['chain'] {
  for (const [at, certificate] of certificates.entries()) {
    const anchors = roots.filter((root) => root.raw.equals(certificate.raw) || issued(root, certificate));
    if (anchors.length > 0) {
      return anchors.some(isCurrent) && certificates.slice(0, at + 1).every(isCurrent) ? 'trusted' : 'expired';
    }
    const issuer = certificates[at + 1];
    if (!issuer || !issued(issuer, certificate)) break;
  }
  return 'untrusted';
}
