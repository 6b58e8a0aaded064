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

/** A key that was accepted. */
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

/** What one turn of the event loop has asked for. */
interface Turn {
  ids: Set<string>;
  keys: Promise<Map<string, FoundKey>>;
  matches: Map<string, Promise<Match>>;
}

const NO_MATCH: Match = { genuine: false };

const TOKEN = /^vcs_([0-9a-f]{16})_[\w-]{43}$/;

const setLastUsed = tables.apiKeys.update('last_used_at');

/** Looks every token up afresh, so that a revocation by any process bites on the next request. */
export class Authenticator {
  readonly #context: Context;
  #turn: Turn | undefined;
  readonly #beingMarked = new Set<string>();

  constructor(context: Context) {
    this.#context = context;
  }

  async authenticate(token = ''): Promise<Caller> {
    const id = TOKEN.exec(token)?.[1];
    const { key, genuine } = id === undefined ? NO_MATCH : await this.#matchThisTurn(id, token);
    if (!key || !genuine || key.revoked_at !== null) return this.#refuse('unauthorized', key);
    const time = this.#context.now();
    if (key.expires_at !== null && time >= key.expires_at) return this.#refuse('key-expired', key);

    const minute = floorTo(MINUTE, time);
    if (minute > (key.last_used_at ?? 0)) this.#markUsed(key, minute);
    return { id: key.id, scopes: scopesOf(key), tenant: key.owner === SERVER ? null : key.owner };
  }

  /**
   * The requests of one turn share a query, and those with one token its check. None joins a query already sent, which
   * could predate a revocation.
   */
  #matchThisTurn(id: string, token: string): Promise<Match> {
    this.#turn ??= this.#newTurn();
    const { ids, keys, matches } = this.#turn;
    ids.add(id);
    const match = matches.get(token) ?? keys.then((found) => this.#match(token, found.get(id)));
    matches.set(token, match);
    return match;
  }

  #newTurn(): Turn {
    const ids = new Set<string>();
    const keys = nextTurn().then(() => {
      this.#turn = undefined;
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
  #markUsed({ id, owner }: FoundKey, minute: number): void {
    if (this.#beingMarked.has(id)) return;
    this.#beingMarked.add(id);
    this.#context.group
      .run({ tenant: owner, decide: (tenantTx) => tenantTx.defer(setLastUsed, { id, last_used_at: minute }) })
      .catch(() => {})
      .finally(() => this.#beingMarked.delete(id));
  }

  /** Strangers are counted under one actor, so they add at most one record a minute. */
  async #refuse(code: 'unauthorized' | 'key-expired', key?: FoundKey): Promise<never> {
    const context = { ...this.#context, tenant: key?.owner ?? SERVER, actor: key?.id ?? '' };
    await count(context, { action: 'auth_failed', status: 401 }).catch(() => {});
    const reason = code === 'key-expired' ? 'has expired' : 'is missing, malformed, unknown or revoked';
    throw new StoreError(code, `The key ${reason}.`);
  }
}
