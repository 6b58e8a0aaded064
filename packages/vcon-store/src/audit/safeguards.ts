import type { Sql } from '../db/driver.ts';
import { migratedHoldId } from '../vcons/holds.ts';
import { type AuditRow, parseDetail } from './chain.ts';
import type { Fault } from './fault.ts';

const SLICE = 500;

const undone = (seq: number, what: string): Fault => ({ detail: `Record ${seq} ${what}.`, kind: 'undone', seq });

/** Tracks the holds and revocations that a log says are in force, to check the unauthenticated columns against it. */
export class Safeguards {
  /** The seq of the record that set each: by uuid and then hold id, and by key id. */
  readonly #holds = new Map<string, Map<string, number>>();
  readonly #revocations = new Map<string, number>();
  #purgedUnderHold: Fault | undefined;

  follow({ action, status, target, seq, detail }: AuditRow): void {
    if (target === null || (status !== 200 && status !== 204)) return;
    const holds = this.#holds.get(target);
    const id = () => String(parseDetail(detail)?.hold ?? migratedHoldId(target));
    if (action === 'hold') this.#holds.set(target, (holds ?? new Map()).set(id(), seq));
    if (action === 'release' && holds?.delete(id()) && holds.size === 0) this.#holds.delete(target);
    if (action === 'key_revoke') this.#revocations.set(target, seq);
    const [placed] = action === 'purge' && holds ? holds.values() : [];
    if (placed) this.#purgedUnderHold ??= undone(placed, `held ${target}, of which record ${seq} purged a version`);
  }

  async #findLiftedHold(sql: Sql, tenant: number): Promise<Fault | undefined> {
    for (const slice of slicesOf(this.#holds)) {
      const rows = await sql.query<{ uuid: string; id: string }>(
        `SELECT h.uuid, h.id FROM holds h JOIN vcons c ON c.tenant = h.tenant AND c.uuid = h.uuid
         WHERE h.tenant = $1 AND h.uuid = ANY($2) AND h.released_at IS NULL AND c.held = 1`,
        tenant,
        [...slice.keys()],
      );
      const inForce = new Set(rows.map(({ uuid, id }) => uuid + id));
      for (const [uuid, holds] of slice) {
        const [, seq] = [...holds].find(([id]) => !inForce.has(uuid + id)) ?? [];
        if (seq) return undone(seq, `held ${uuid}, which is no longer held though never released`);
      }
    }
    return undefined;
  }

  async #findRevivedKey(sql: Sql): Promise<Fault | undefined> {
    for (const slice of slicesOf(this.#revocations)) {
      const text = 'SELECT id FROM api_keys WHERE id = ANY($1) AND revoked_at IS NULL';
      const [key] = await sql.query<{ id: string }>(text, [...slice.keys()]);
      if (key) return undone(slice.get(key.id) ?? 0, `revoked key ${key.id}, which is no longer marked as revoked`);
    }
    return undefined;
  }

  async findUndone(sql: Sql, tenant: number): Promise<Fault | undefined> {
    return this.#purgedUnderHold ?? (await this.#findLiftedHold(sql, tenant)) ?? this.#findRevivedKey(sql);
  }
}

function* slicesOf<Value>(map: Map<string, Value>) {
  const entries = [...map];
  for (let start = 0; start < entries.length; start += SLICE) yield new Map(entries.slice(start, start + SLICE));
}
