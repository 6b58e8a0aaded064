import type { Resolution, ResolveOptions } from '@strongroom/did-cid';
import { invalidParameter } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { isRealDate } from './dates.ts';
import { versionOf } from './resolver.ts';
import type { Session } from './session.ts';
import { dataOf } from './update.ts';

/** Resolves what a user asked for. A node answers a version that does not exist with the latest; this refuses. */
export async function resolveVersion(session: Session, ref: string, options: ResolveOptions = {}): Promise<Resolution> {
  const { versionTime, versionSequence: wanted } = options;
  if (versionTime && !isRealDate(versionTime)) throw invalidParameter('versionTime is not a date');
  if (wanted && wanted < 0) throw invalidParameter('versions count from 1');
  const resolution = await session.resolve(ref, options);
  const reached = versionOf(resolution);
  if (wanted && !versionTime && reached < wanted) {
    throw invalidParameter(
      `there is no ${options.confirm ? 'confirmed ' : ''}version ${wanted}; the last is ${reached}`,
    );
  }
  return resolution;
}

/** A resolution as Archon's wallet shows it, with the version as a number and whether the DID is ours. */
export function annotate(session: Session, resolution: Resolution) {
  const { didDocument, didDocumentMetadata } = resolution;
  const version = versionOf(resolution) || undefined;
  const isOwned = session.ownId(didDocument.controller ?? didDocument.id ?? '') !== undefined;
  return { ...resolution, didDocumentMetadata: { ...didDocumentMetadata, version, isOwned } };
}

export const isAgent = ({ didDocumentRegistration }: Resolution) => didDocumentRegistration?.type === 'agent';

/** An asset's data, or `{}` for an agent, a revoked asset or data that is not an object. */
export const assetDataOf = (resolution: Resolution): JsonObject =>
  resolution.didDocument.controller ? dataOf(resolution) : {};
