import { isJsonObject, isValidDid, isWellFormedProof, type Resolution } from '@strongroom/did-cid';
import { prefetch } from '../core/listing.ts';
import { versionOf } from '../core/resolver.ts';
import type { Session } from '../core/session.ts';
import type { JsonObject } from '../json.ts';
import { isSchema, schemaOf } from '../schemas/index.ts';
import { violationsOf } from '../schemas/validate.ts';
import { schemaIdOf } from './credential.ts';

export function prefetchSchema(session: Session, credential: JsonObject): void {
  const did = schemaIdOf(credential);
  if (isValidDid(did)) prefetch(session, did);
}

/**
 * How a credential breaks the schema that it names. The schema's owner can change or revoke it at any time, which must
 * not undo credentials already issued, so they go by the version of their time. The latest will do as well, since a
 * registry dates a change a little after it was made.
 */
export async function claimsFault(session: Session, credential: JsonObject): Promise<string | undefined> {
  const { credentialSchema, proof } = credential;
  if (!credentialSchema) return undefined;
  const did = schemaIdOf(credential);
  let violations: string[] | undefined;
  if (isValidDid(did)) {
    const latest = await session.resolver.resolve(did);
    const hasChanged = versionOf(latest) > 1 && isWellFormedProof(proof);
    const versions = hasChanged
      ? [await session.resolver.resolve(did, { versionTime: proof.created }), latest]
      : [latest];
    for (const version of versions) {
      violations = (await violationsUnder(session, version, credential)) ?? violations;
      if (violations?.length === 0) break;
    }
  }
  if (!violations) session.note("The claims were not checked: credentialSchema is not a schema's DID on this node.");
  return violations?.length ? `its claims break its schema: ${violations.join('; ')}` : undefined;
}

/** Gives `undefined` where the asset is not a schema. */
async function violationsUnder(session: Session, asset: Resolution, credential: JsonObject) {
  const schema = schemaOf(asset);
  if (!isSchema(schema)) return undefined;
  const named = [...Object.keys(schema.properties), ...[schema.required].flat()];
  // Archon's schemas describe the claims. The W3C's describe the whole credential.
  if (named.includes('credentialSubject')) return violationsOf(session, schema, [credential]);
  // The subject's `id` and a template's `$schema` are not claims, unless the schema says so.
  const isClaim = ([name]: [string, unknown]) => (name !== 'id' && name !== '$schema') || named.includes(name);
  const claimsOf = (subject: unknown) =>
    isJsonObject(subject) ? Object.fromEntries(Object.entries(subject).filter(isClaim)) : subject;
  return violationsOf(session, schema, [credential.credentialSubject].flat().map(claimsOf));
}
