import { secondsOf } from './conversation/fields.ts';
import type { Origin } from './conversation/model.ts';
import { originsOf } from './conversation/origins.ts';
import { secondsIn } from './conversation/recordings.ts';
import { isObject, type Json, type JsonObject, listOf, objectsOf, textOf } from './json.ts';
import type { OpenedVcon } from './open.ts';
import { protectedHeaderOf, type SignatureCheck } from './signatures.ts';
import { parseRfc3339 } from './time.ts';

/** The shape of a conversation without its words, names or full numbers. */
export interface MaskedView {
  form: 'unsigned' | 'signed (JWS)' | 'encrypted (JWE)';
  created: string;
  subject: 'present, hidden' | 'none' | 'not readable';
  parties: string[];
  dialogs: number;
  dialog: string[];
  seconds: number;
  attachments: number;
  analyses: number;
  links: number;
  signature: ({ alg: string; kid: string; x5t: string } & Partial<Pick<SignatureCheck, 'status' | 'chain'>>) | null;
  recordings: { dialog: number; type: string }[];
  /** Present only if it was made from another vCon. */
  origins?: Origin['relation'][];
}

const FORM_NAMES = { unsigned: 'unsigned', signed: 'signed (JWS)', encrypted: 'encrypted (JWE)' } as const;
/** The only types that a masked answer repeats. Any other is the producer's own text. */
export const DIALOG_TYPES: ReadonlySet<string> = new Set([
  'recording',
  'recording-set',
  'text',
  'transfer',
  'incomplete',
]);
const ALGORITHM = /^(?:[A-Z]{2}\d{3}K?|EdDSA|Ed25519|Ed448|ML-DSA-\d\d|none)$/;
const THUMBPRINT = /^[\w+/-]{27}=?$/;
const VERDICTS = ['invalid', 'unverifiable', 'untrusted', 'expired', 'trusted'];
const MAX_RECORDING_BYTES = 100 * 2 ** 20;
const AUDIO_TYPES = new Map(
  Object.entries({
    'audio/wav': ['wav', 'x-wav', 'wave', 'vnd.wave'],
    'audio/mpeg': ['mpeg', 'mp3', 'x-mp3'],
    'audio/ogg': ['ogg', 'x-ogg'],
    'audio/opus': ['opus'],
  }).flatMap(([type, spellings]) => spellings.map((spelling) => [`audio/${spelling}`, type])),
);

/** `checks` are the results of `verifySignatures`. */
export function maskedView({ form, document, signatures }: OpenedVcon, checks: SignatureCheck[] = []): MaskedView {
  const vcon = form === 'encrypted' ? {} : document;
  const dialogs = objectsOf(vcon.dialog);
  const attachments = objectsOf(vcon.attachments);
  const analyses = objectsOf(vcon.analysis);
  const subject = textOf(vcon.subject) ? 'present, hidden' : 'none';
  const origins = [...new Set(originsOf(vcon).map(({ relation }) => relation))];
  return {
    form: FORM_NAMES[form],
    created: timeOf(vcon.created_at),
    subject: form === 'encrypted' ? 'not readable' : subject,
    parties: listOf(vcon.parties).map((party, index) => `Party ${index + 1}: ${describeParty(party)}`),
    dialogs: dialogs.length,
    dialog: listOf(vcon.dialog).map((dialog, index) => `Dialog ${index + 1}: ${describeDialog(dialog)}`),
    seconds: secondsIn(vcon),
    attachments: attachments.length,
    analyses: analyses.length,
    links: [...dialogs, ...attachments, ...analyses].filter(({ url }) => textOf(url)).length,
    signature: signatures[0] ? { ...describeSignature(signatures[0]), ...verdictOf(checks) } : null,
    recordings: dialogs.flatMap((dialog, index) => {
      const type = playableType(dialog);
      return type ? [{ dialog: index, type }] : [];
    }),
    ...(origins.length > 0 && { origins }),
  };
}

function timeOf(value: Json | undefined): string {
  const nanoseconds = parseRfc3339(textOf(value));
  if (nanoseconds === undefined) return '';
  return new Date(Number(nanoseconds / 1_000_000n)).toISOString().replace(/T(.{8}).*/, ' $1 UTC+00:00');
}

function durationOf({ duration }: JsonObject): number {
  return secondsOf(duration) ?? 0;
}

function describeParty(party: Json): string {
  if (!isObject(party)) return 'not an object';
  const digits = textOf(party.tel).replace(/\D/g, '');
  const domain = /@([\p{L}\p{N}.-]{1,253})$/u.exec(textOf(party.mailto))?.[1];
  const facts = [
    textOf(party.tel) && (digits.length >= 8 ? `number ending ${digits.slice(-4)}` : 'number hidden'),
    textOf(party.mailto) && (domain ? `address at ${domain.toLowerCase()}` : 'address hidden'),
    textOf(party.name) && 'name hidden',
  ];
  return facts.filter(Boolean).join('; ') || 'no number, address or name';
}

function describeDialog(dialog: Json): string {
  if (!isObject(dialog)) return 'not an object';
  const type = DIALOG_TYPES.has(textOf(dialog.type)) ? dialog.type : 'other type';
  const duration = durationOf(dialog);
  const numbers = Array.of<unknown>(dialog.parties)
    .flat(2)
    .flatMap((index) => (typeof index === 'number' && Number.isInteger(index) && index >= 0 ? [index + 1] : []));
  const parties = numbers.length ? `${numbers.length === 1 ? 'party' : 'parties'} ${numbers.join(', ')}` : 'no parties';
  const linked = textOf(dialog.url) ? 'content at a link outside the server' : 'no content';
  const content = dialog.body ? 'content hidden' : linked;
  const length = duration ? `${duration} s` : 'no length';
  return `${type}, ${timeOf(dialog.start) || 'no start'}, ${length}, ${parties}; ${content}`;
}

/** A header may hold anything, and a `kid` is often a mail address. Only an algorithm and a thumbprint are repeated. */
function describeSignature(signature: JsonObject) {
  const { alg, kid, x5t } = protectedHeaderOf(signature);
  const shown = (value: Json | undefined, form?: RegExp) =>
    form?.test(textOf(value)) ? textOf(value) : value ? 'hidden' : '';
  return { alg: shown(alg, ALGORITHM), kid: shown(kid), x5t: shown(x5t, THUMBPRINT) };
}

/** Of several signatures, the one that deserves the least trust speaks for all. */
function verdictOf(checks: SignatureCheck[]) {
  const trust = ({ status, chain }: SignatureCheck) => VERDICTS.indexOf(chain ?? status);
  const [worst] = checks.toSorted((a, b) => trust(a) - trust(b));
  return worst && { status: worst.status, chain: worst.chain };
}

function playableType({ body, encoding, mediatype, mimetype }: JsonObject): string | undefined {
  if (encoding !== 'base64url' && encoding !== 'base64') return undefined;
  if (!textOf(body) || Buffer.byteLength(textOf(body), 'base64') > MAX_RECORDING_BYTES) return undefined;
  const [type = ''] = textOf(mediatype ?? mimetype).split(';', 1);
  return AUDIO_TYPES.get(type.trim().toLowerCase());
}
