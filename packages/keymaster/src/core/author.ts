import { type DidEvent, NodeError, type Resolution } from '@strongroom/did-cid';
import { invalidParameter } from '../errors.ts';
import { versionOf } from './resolver.ts';
import type { Session } from './session.ts';

const REMEMBERED_VERSIONS = 50_000;
/** Longer histories are not fetched in a batch: one resolution of the previous version is cheaper. */
const SHORT_HISTORY = 8;

/**
 * An asset's controller, provided that it also signed this version. Anyone can write an asset and then transfer it to
 * someone who never saw it, so the controller alone proves nothing.
 */
export async function authorOf(session: Session, asset: Resolution): Promise<string | undefined> {
  const { id, controller } = asset.didDocument;
  if (!id || !controller) return undefined;
  if (isAuthorKnown(session, asset)) return controller;
  const before = await session.resolve(id, { versionSequence: versionOf(asset) - 1 });
  if (before.didDocument.controller !== controller) return undefined;
  rememberAuthor(session, asset);
  return controller;
}

export async function requireAuthor(session: Session, asset: Resolution, parameter: string): Promise<string> {
  const author = await authorOf(session, asset);
  if (!author) throw invalidParameter(`${parameter} (its controller did not write it)`);
  return author;
}

/** Finds in one batch the assets that never changed hands, for which `authorOf` then needs no request. */
export async function prefetchAuthors(session: Session, assets: readonly Resolution[]): Promise<void> {
  const unchecked = assets.filter(
    (asset) => asset.didDocument.controller && !isAuthorKnown(session, asset) && versionOf(asset) <= SHORT_HISTORY,
  );
  if (unchecked.length < 2) return;
  const histories = await session.node
    .exportDids(unchecked.map(({ didDocument }) => didDocument.id ?? ''))
    .catch((error) => {
      // A Drawbridge may charge for histories while single resolutions are free.
      if (error instanceof NodeError) return [];
      throw error;
    });
  for (const [index, asset] of unchecked.entries()) {
    if (hasHadOneController(asset, histories[index])) rememberAuthor(session, asset);
  }
}

function hasHadOneController(asset: Resolution, history: DidEvent[] = []): boolean {
  const { controller } = asset.didDocument;
  const keepsController = ({ operation }: DidEvent, index: number) => {
    if (index === 0) return operation.type === 'create' && operation.controller === controller;
    // Archon's node stores an update whatever its `doc` is.
    if (operation.type !== 'update' || !operation.doc) return false;
    return !operation.doc.didDocument || operation.doc.didDocument.controller === controller;
  };
  return history.length === versionOf(asset) && history.every(keepsController);
}

const isAuthorKnown = ({ keymaster }: Session, asset: Resolution) =>
  versionOf(asset) === 1 || keymaster.authoredVersions.has(asset.didDocumentMetadata.versionId ?? '');

function rememberAuthor(
  { keymaster: { authoredVersions } }: Session,
  { didDocumentMetadata: { versionId } }: Resolution,
) {
  if (authoredVersions.size >= REMEMBERED_VERSIONS) authoredVersions.clear();
  if (versionId) authoredVersions.add(versionId);
}
