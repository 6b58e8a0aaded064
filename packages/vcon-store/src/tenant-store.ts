import { createKey, type KeyInfo, listKeys, type NewKey, revokeKey, type TenantKeyRequest } from './admin/keys.ts';
import type { AuditAction } from './audit/actions.ts';
import { AuditLog } from './audit/log.ts';
import { exportTenant, type TenantSnapshot } from './backup/export.ts';
import type { TenantContext } from './context.ts';
import type { Waiting } from './retention/waiting.ts';
import type { MaskedHit } from './search/hits.ts';
import { type SearchPage, type SearchRequest, type SearchResult, search, searchMasked } from './search/search.ts';
import type { TimeRange } from './time.ts';
import { type Additions, type Appended, appendToVcon } from './vcons/append.ts';
import { type Hold, listHolds, type Placed, placeHold, type Released, releaseHold } from './vcons/holds.ts';
import { type Ingested, type IngestOptions, ingestVcon } from './vcons/ingest.ts';
import { type LegalListing, type LegalQuery, listLegal } from './vcons/legal-list.ts';
import { deleteVcon, restoreVcon } from './vcons/life-cycle.ts';
import { type ListedVcon, type Listing, type ListQuery, listVcons } from './vcons/list.ts';
import type { OpenVersion } from './vcons/open-version.ts';
import { listVersions, readVcon, type VersionInfo } from './vcons/read.ts';
import type { SentVcon } from './vcons/receive.ts';
import { createRule, replaceRule, type Stored, storeVcon } from './vcons/write.ts';

interface Recorded {
  /** The audit action, if not the usual one. */
  action?: AuditAction | undefined;
}

/**
 * One tenant's vCons, for one actor, with no way to name another tenant. Each operation is answered once its audit
 * record, or that of its refusal, is on disk. Uuids are in lower case, and scopes are the caller's to check.
 */
export class TenantStore {
  /** The tenant's own log. */
  readonly audit: AuditLog;
  readonly #context: TenantContext;

  constructor(context: TenantContext) {
    this.#context = context;
    this.audit = new AuditLog(context);
  }

  /**
   * `created`, or `unchanged` if these bytes are already current. This, `replace` and `ingest` check the vCon as it
   * streams in. They throw a `VconError`, which they do not record, if it cannot be kept.
   */
  create(vcon: SentVcon): Promise<Stored> {
    return storeVcon(this.#context, vcon, createRule);
  }

  /** Adds a version to the vCon that `uuid` names, if `currentVersion` still is. */
  replace(vcon: SentVcon & { uuid: string }, currentVersion: string): Promise<Stored> {
    return storeVcon(this.#context, vcon, replaceRule(currentVersion, 'replace'), vcon.uuid);
  }

  /** Adds a version made from the current one, so that no change made meanwhile is lost. */
  append(uuid: string, additions: Additions, currentVersion?: string): Promise<Appended> {
    return appendToVcon(this.#context, uuid, additions, currentVersion);
  }

  /** For senders that retry blindly or ignore answers: a copy changes nothing, and anything else is stored. */
  ingest(vcon: SentVcon, options: IngestOptions = {}): Promise<Ingested> {
    return ingestVcon(this.#context, vcon, options);
  }

  read(uuid: string, { action = 'read' }: Recorded = {}): Promise<OpenVersion> {
    return readVcon(this.#context, uuid, { action });
  }

  /** Live vCons, newest stored first. */
  list(query: ListQuery = {}): Promise<Listing<ListedVcon>> {
    return listVcons(this.#context, query);
  }

  /** Live vCons that match, newest stored first. */
  search(request: SearchRequest): Promise<SearchResult> {
    return search(this.#context, request);
  }

  /** The same vCons, with their shape in place of their content. */
  searchMasked(request: SearchRequest): Promise<SearchPage<MaskedHit>> {
    return searchMasked(this.#context, request);
  }

  delete(uuid: string): Promise<{ waiting?: Waiting }> {
    return deleteVcon(this.#context, uuid);
  }

  /** The version named, else the latest kept, whether or not the vCon is deleted. */
  legalRead(uuid: string, options: Recorded & { version?: string | undefined } = {}): Promise<OpenVersion> {
    const { action = 'legal_read', version } = options;
    return readVcon(this.#context, uuid, { action, version, legal: true });
  }

  /** Deleted or held vCons, newest stored first. */
  legalList(query: LegalQuery = {}): Promise<LegalListing> {
    return listLegal(this.#context, query);
  }

  /** Every kept version, oldest first. */
  versions(uuid: string): Promise<VersionInfo[]> {
    return listVersions(this.#context, uuid);
  }

  restore(uuid: string): Promise<{ uuid: string; version: string }> {
    return restoreVcon(this.#context, uuid);
  }

  /** Adds a hold, unless one with this reason is in force. */
  hold(uuid: string, reason?: string): Promise<Placed> {
    return placeHold(this.#context, uuid, reason);
  }

  /** Those in force, oldest first. */
  holds(uuid: string): Promise<Hold[]> {
    return listHolds(this.#context, uuid);
  }

  /** Without a hold's id, this is refused if the vCon has several. */
  release(uuid: string, hold?: string): Promise<Released> {
    return releaseHold(this.#context, uuid, hold);
  }

  /** Lends every kept version stored in the range, hidden ones too, as they are at one instant. */
  export<T>(range: TimeRange, use: (snapshot: TenantSnapshot) => Promise<T>): Promise<T> {
    return exportTenant(this.#context, range, use);
  }

  /** For the tenant's administrator, who cannot make another. Recorded in the admin log too. */
  createKey(request: TenantKeyRequest): Promise<NewKey> {
    return createKey(this.#context, this.#context.tenant, request);
  }

  listKeys(): Promise<KeyInfo[]> {
    return listKeys(this.#context, this.#context.tenant);
  }

  revokeKey(id: string): Promise<void> {
    return revokeKey(this.#context, id);
  }
}
