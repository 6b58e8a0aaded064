import {
  type ArchonNode,
  didSuffix,
  isJsonObject,
  isSameDid,
  type Resolution,
  type ResolveOptions,
} from '@strongroom/did-cid';

/** Counting from 1. `NaN` for an unknown DID. */
export const versionOf = ({ didDocumentMetadata }: Resolution) => Number(didDocumentMetadata.versionSequence);

const cacheKey = (did: string, { versionTime, versionSequence, confirm, verify }: ResolveOptions) =>
  JSON.stringify([did, versionTime || 0, versionSequence || 0, !!confirm, !!verify]);

/** A DID's owner can write any `id` into its document. Callers trust `id`, so it is reset to the requested DID. */
function withRequestedId(did: string, resolution: Resolution): Resolution {
  const document = isJsonObject(resolution.didDocument) ? resolution.didDocument : {};
  const matches = typeof document.id === 'string' && isSameDid(document.id, did);
  return matches || resolution.didResolutionMetadata.error
    ? resolution
    : { ...resolution, didDocument: { ...document, id: did } };
}

/**
 * The resolutions of one call. They are shared, so callers never change them. An unknown DID is a result here, with
 * `didResolutionMetadata.error` set; only trouble with the node throws.
 */
export class Resolver {
  readonly #node: ArchonNode;
  readonly #bySuffix = new Map<string, Map<string, Promise<Resolution>>>();

  constructor(node: ArchonNode) {
    this.#node = node;
  }

  async resolve(did: string, options: ResolveOptions = {}): Promise<Resolution> {
    const known = this.#known(did);
    const key = cacheKey(did, options);
    if (key === cacheKey(did, { confirm: true }) && known.has(cacheKey(did, {}))) {
      const latest = await this.resolve(did);
      if (latest.didDocumentMetadata.confirmed) return latest;
    }
    const resolution = known.get(key) ?? this.#node.resolve(did, options).then((found) => withRequestedId(did, found));
    known.set(key, resolution);
    return resolution;
  }

  /** Resolves DIDs in a request or two, in order. Asking for any of them afterwards is free. */
  async resolveMany(dids: readonly string[], options: Pick<ResolveOptions, 'confirm'> = {}): Promise<Resolution[]> {
    const wanted = [...new Set(dids)].filter((did) => !this.#known(did).has(cacheKey(did, options)));
    if (wanted.length > 1) {
      const results = await this.#node.resolveMany(wanted, options);
      wanted.forEach((did, index) => {
        const result = results[index];
        if (result) this.#known(did).set(cacheKey(did, options), Promise.resolve(withRequestedId(did, result)));
      });
    }
    return Promise.all(dids.map((did) => this.resolve(did, options)));
  }

  forget(did: string): void {
    this.#bySuffix.delete(didSuffix(did));
  }

  #known(did: string): Map<string, Promise<Resolution>> {
    const known = this.#bySuffix.get(didSuffix(did)) ?? new Map();
    this.#bySuffix.set(didSuffix(did), known);
    return known;
  }
}
