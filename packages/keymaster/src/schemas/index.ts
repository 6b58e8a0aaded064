import { isJsonObject, type Resolution } from '@strongroom/did-cid';
import { type AssetOptions, createAsset } from '../core/create.ts';
import { assetDataOf } from '../core/documents.ts';
import { ownedWhere } from '../core/listing.ts';
import { noteIfRevoked, whyNot } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { invalidParameter } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { requireApplicable } from './validate.ts';

type Schema = JsonObject & { properties: object };

export const isSchema = (value: unknown): value is Schema =>
  isJsonObject(value) && Boolean(value.$schema) && Boolean(value.properties);

/** In the old layout the schema is the asset's whole data. */
export function schemaOf(asset: Resolution): unknown {
  const data = assetDataOf(asset);
  return data.properties ? data : data.schema || null;
}

export async function createSchema(session: Session, schema: JsonObject, options?: AssetOptions): Promise<string> {
  if (!isSchema(schema)) throw invalidParameter('schema (it needs $schema and properties)');
  await requireApplicable(schema);
  return createAsset(session, { schema }, options);
}

export async function getSchema(session: Session, ref: string): Promise<unknown> {
  const asset = await session.resolve(ref);
  noteIfRevoked(session, asset);
  return schemaOf(asset);
}

export const listSchemas = (session: Session) => ownedWhere(session, (asset) => isSchema(schemaOf(asset)));

export const placeholderClaims = ({ properties }: Schema): JsonObject =>
  Object.fromEntries(Object.keys(properties).map((name) => [name, 'TBD']));

export async function schemaTemplate(session: Session, ref: string): Promise<JsonObject> {
  const did = await session.lookup(ref);
  const asset = await session.resolve(did);
  const schema = schemaOf(asset);
  if (!isSchema(schema)) throw invalidParameter(`schemaId (${whyNot('a schema', asset)})`);
  return { ...placeholderClaims(schema), $schema: did };
}
