import type { Resolution } from '@strongroom/did-cid';
import { invalidParameter } from '../errors.ts';
import type { Session } from './session.ts';

const REMEMBERED_VERSIONS = 50_000;

/**
 * An asset's controller, provided that it also signed this version. Anyone can write an asset and then transfer it to
 * someone who never saw it, so the controller alone proves nothing.
 */
export async function authorOf(session: Session, asset: Resolution): Promise<string | undefined> {
  const { id, controller } = asset.didDocument;
  const { versionId = '', versionSequence } = asset.didDocumentMetadata;
  const version = Number(versionSequence);
  const { authoredVersions } = session.keymaster;
  if (!id || !controller) return undefined;
  if (version === 1 || authoredVersions.has(versionId)) return controller;
  const before = await session.resolve(id, { versionSequence: version - 1 });
  if (before.didDocument.controller !== controller) return undefined;
  if (authoredVersions.size >= REMEMBERED_VERSIONS) authoredVersions.clear();
  if (versionId) authoredVersions.add(versionId);
  return controller;
}

export async function requireAuthor(session: Session, asset: Resolution, parameter: string): Promise<string> {
  const author = await authorOf(session, asset);
  if (!author) throw invalidParameter(`${parameter} (its controller did not write it)`);
  return author;
}
