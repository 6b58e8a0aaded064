import type { Resolution } from '@strongroom/did-cid';
import { invalidParameter } from '../errors.ts';
import type { Session } from './session.ts';

/**
 * An asset's controller, provided that it also signed this version. Anyone can write an asset and then transfer it to
 * someone who never saw it, so the controller alone proves nothing.
 */
export async function authorOf(session: Session, asset: Resolution): Promise<string | undefined> {
  const { id, controller } = asset.didDocument;
  const version = Number(asset.didDocumentMetadata.versionSequence);
  if (!id || !controller || version === 1) return controller;
  const before = await session.resolve(id, { versionSequence: version - 1 });
  return before.didDocument.controller === controller ? controller : undefined;
}

export async function requireAuthor(session: Session, asset: Resolution, parameter: string): Promise<string> {
  const author = await authorOf(session, asset);
  if (!author) throw invalidParameter(`${parameter} (its controller did not write it)`);
  return author;
}
