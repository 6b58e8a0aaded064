import { isJsonObject } from '@strongroom/did-cid';
import { type AssetOptions, createAsset } from '../core/create.ts';
import { isIsoDate } from '../core/dates.ts';
import { ownedWhere, prefetch } from '../core/listing.ts';
import { signObject } from '../core/proofs.ts';
import type { Session } from '../core/session.ts';
import { revokeDid, updateDid } from '../core/update.ts';
import { invalidParameter, unlessRefused } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { envelopeOf, sealMessage } from '../messages/index.ts';
import { getSchema, isSchema, placeholderClaims } from '../schemas/index.ts';
import { claimsFault, prefetchSchema } from './claims.ts';
import {
  type Credential,
  datesFault,
  isCredential,
  openCredential,
  reasonOf,
  refersTo,
  subjectOf,
} from './credential.ts';

const CONTEXT = ['https://www.w3.org/ns/credentials/v2', 'https://www.w3.org/ns/credentials/examples/v2'];

interface Binding {
  schema: string;
  subject: string;
  claims?: JsonObject | undefined;
  validFrom?: string | undefined;
  validUntil?: string | undefined;
}

const listOr = (value: unknown, fallback: unknown[]) => (Array.isArray(value) && value.length > 0 ? value : fallback);

/** Drafts a credential from the acting ID. Nothing is signed or stored. */
export async function bindCredential(session: Session, binding: Binding): Promise<Credential> {
  const { validFrom, validUntil } = binding;
  const dates = { validFrom: validFrom || session.now().toISOString(), ...(validUntil && { validUntil }) };
  requireDates(dates);
  const issuer = session.actor.did;
  const schemaDid = await session.lookup(binding.schema);
  const [found, subject] = await Promise.all([
    getSchema(session, schemaDid),
    unlessRefused(session.lookup(binding.subject)),
  ]);
  const schema = isSchema(found) ? found : undefined;
  if (!schema) session.note(`${schemaDid} is not a schema.`);
  if (!subject && !URL.canParse(binding.subject))
    session.note('The subject is not a known name, so it is kept as written.');

  const id = subject ?? binding.subject;
  const claims = binding.claims ?? (schema && placeholderClaims(schema));
  const draft = {
    '@context': listOr(schema?.$credentialContext, CONTEXT),
    type: listOr(schema?.$credentialType, ['VerifiableCredential']),
    issuer,
    ...dates,
    // `id` comes first, and a claim of that name does not displace it.
    credentialSubject: Object.assign({ id }, claims, { id }),
    credentialSchema: { id: schemaDid, type: 'JsonSchema' },
  };
  const fault = schema && binding.claims && (await claimsFault(session, draft).catch(reasonOf));
  if (fault) session.note(`This draft cannot be issued as it is: ${fault}.`);
  return draft;
}

function requireDates(credential: JsonObject): void {
  const fault = datesFault(credential, isIsoDate);
  if (fault) throw invalidParameter(fault);
}

export async function issueCredential(session: Session, credential: JsonObject, options?: AssetOptions) {
  const did = await createAsset(session, await signAndSeal(session, credential), options);
  if (!isCredential(credential))
    session.note('No wallet will accept this credential: @context and type must be lists.');
  return did;
}

export function updateCredential(session: Session, ref: string, credential: JsonObject): Promise<void> {
  if (!isCredential(credential) || !subjectOf(credential)) throw invalidParameter('credential');
  return updateDid(session, ref, async (latest) => {
    await openCredential(session, latest);
    if (!refersTo(latest.didDocument.controller, session.actor.did)) {
      throw invalidParameter('only the issuer can update a credential');
    }
    return { didDocumentData: await signAndSeal(session, credential) };
  });
}

/** Refuses anything but an encrypted asset, so that a mistaken name cannot end an identity. */
export async function revokeCredential(session: Session, ref: string): Promise<void> {
  const did = await session.lookup(ref);
  const asset = await session.resolve(did);
  if (!envelopeOf(asset) && !asset.didDocumentMetadata.deactivated) throw invalidParameter('did is not a credential');
  await revokeDid(session, did);
}

export function listIssued(session: Session): Promise<string[]> {
  return ownedWhere(session, async (asset) => {
    const opened = envelopeOf(asset) && (await unlessRefused(openCredential(session, asset)));
    return refersTo(opened?.credential.issuer, session.actor.did);
  });
}

/** A subject that is not an Archon DID has no key, so its credential is kept for the issuer alone. */
async function signAndSeal(session: Session, credential: JsonObject) {
  const issuer = session.actor.did;
  if (credential.issuer !== issuer) throw invalidParameter(`credential.issuer (it must be the current ID, ${issuer})`);
  if (!isJsonObject(credential.credentialSubject)) throw invalidParameter('credential.credentialSubject');
  requireDates(credential);
  const subject = subjectOf(credential);
  const holder = subject?.startsWith('did:cid:') ? subject : undefined;
  if (holder) prefetch(session, holder, { confirm: true });
  prefetchSchema(session, credential);
  const signed = await signObject(session, credential);
  const fault = await claimsFault(session, signed);
  if (fault) throw invalidParameter(`credential (${fault})`);
  const text = JSON.stringify(signed);
  return sealMessage(session, text, holder ?? issuer, { withHash: true, senderCopy: holder !== undefined });
}
