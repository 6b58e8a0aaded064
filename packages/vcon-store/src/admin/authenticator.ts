import { timingSafeEqual } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { count } from '../audit/record.ts';
import type { Context } from '../context.ts';
import { unreachable } from '../db/driver.ts';
import * as tables from '../db/tables.ts';
import { hasCode, StoreError } from '../errors.ts';
import { SERVER } from '../ids.ts';
import { floorTo, MINUTE } from '../time.ts';
import { hashToken, type KeyRow, type Scope, scopesOf } from './key-rules.ts';

/** An API key that was accepted. */
export interface Caller {
  id: string;
  scopes: Scope[];
  /** Null for an operator's key. */
  tenant: string | null;
}

type FoundKey = Omit<KeyRow, 'label' | 'created_at'> & { revision: number };

/** The key that a token names, and whether the token is really that key's. */
interface Match {
  key?: FoundKey;
  genuine: boolean;
}

/** The tokens presented during one turn of the event loop. */
interface Batch {
  ids: Set<string>;
  keys: Promise<Map<string, FoundKey>>;
  matches: Map<string, Promise<Match>>;
}

const NO_MATCH: Match = { genuine: false };

const TOKEN = /^vcs_([0-9a-f]{16})_[\w-]{43}$/;

const setLastUsed = tables.apiKeys.update('last_used_at');

/** Looks every token up afresh, so that a revocation by any process takes effect on the next request. */
export class Authenticator {
  readonly #context: Context;
  #batch: Batch | undefined;
  readonly #savingLastUse = new Set<string>();

  constructor(context: Context) {
    this.#context = context;
  }

  async authenticate(token = ''): Promise<Caller> {
    const id = TOKEN.exec(token)?.[1];
    const { key, genuine } = id === undefined ? NO_MATCH : await this.#matchInBatch(id, token);
    if (!key || !genuine || key.revoked_at !== null) return this.#refuse('unauthorized', key);
    const time = this.#context.now();
    if (key.expires_at !== null && time >= key.expires_at) return this.#refuse('key-expired', key);

    const minute = floorTo(MINUTE, time);
    if (minute > (key.last_used_at ?? 0)) this.#saveLastUse(key, minute);
    return { id: key.id, scopes: scopesOf(key), tenant: key.owner === SERVER ? null : key.owner };
  }

  /**
   * Requests in the same turn of the event loop share one query, and equal tokens are hashed once. A request never
   * joins a query that was already sent, since that could predate a revocation.
   */
  #matchInBatch(id: string, token: string): Promise<Match> {
    this.#batch ??= this.#newBatch();
    const { ids, keys, matches } = this.#batch;
    ids.add(id);
    const match = matches.get(token) ?? keys.then((found) => this.#match(token, found.get(id)));
    matches.set(token, match);
    return match;
  }

  #newBatch(): Batch {
    const ids = new Set<string>();
    const keys = nextTurn().then(() => {
      this.#batch = undefined;
      return this.#find([...ids]);
    });
    return { ids, keys, matches: new Map() };
  }

  async #find(ids: string[]): Promise<Map<string, FoundKey>> {
    try {
      const keys = await this.#context.driver.query<FoundKey>(
        `SELECT k.id, k.hash, k.scopes, k.expires_at, k.revoked_at, k.last_used_at, t.id AS owner, t.revision
         FROM api_keys k LEFT JOIN tenants t ON t.tenant = k.tenant WHERE k.id = ANY($1)`,
        ids,
      );
      return new Map(keys.map((key) => [key.id, key]));
    } catch (error) {
      throw hasCode(error, 'internal') ? unreachable(error.cause) : error;
    }
  }

  async #match(token: string, key: FoundKey | undefined): Promise<Match> {
    if (!key) return NO_MATCH;
    const { driver, keyring } = this.#context;
    const hash = hashToken(await keyring.open(driver, key.owner, key.revision), token, key);
    return { key, genuine: key.hash.length === hash.length && timingSafeEqual(key.hash, hash) };
  }

  /** Not awaited: it joins the commit of the request's own record. */
  #saveLastUse({ id, owner }: FoundKey, minute: number): void {
    if (this.#savingLastUse.has(id)) return;
    this.#savingLastUse.add(id);
    this.#context.group
      .run({ tenant: owner, decide: (tenantTx) => tenantTx.defer(setLastUsed, { id, last_used_at: minute }) })
      .catch(() => {})
      .finally(() => this.#savingLastUse.delete(id));
  }

  /** Unknown tokens are all counted under the empty actor, so they add at most one record a minute. */
  async #refuse(code: 'unauthorized' | 'key-expired', key?: FoundKey): Promise<never> {
    const context = { ...this.#context, tenant: key?.owner ?? SERVER, actor: key?.id ?? '' };
    await count(context, { action: 'auth_failed', status: 401 }).catch(() => {});
    const reason = code === 'key-expired' ? 'has expired' : 'is missing, malformed, unknown or revoked';
    throw new StoreError(code, `The key ${reason}.`);
  }
}
