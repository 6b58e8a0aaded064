import type { Sql } from '../db/driver.ts';
import type { AuditRow } from './chain.ts';
import type { Fault } from './verify.ts';

const SLICE = 500;

const undone = (seq: number, what: string): Fault => ({ detail: `Record ${seq} ${what}.`, kind: 'undone', seq });

/** The holds and revocations that a log leaves in force. Their columns are not sealed, so the log vouches for them. */
export class Safeguards {
  /** The seq of the record that set each, by uuid and by key id. */
  readonly #holds = new Map<string, number>();
  readonly #revocations = new Map<string, number>();
  #purgedUnderHold: Fault | undefined;

  follow({ action, status, target, seq }: AuditRow): void {
    if (target === null || (status !== 200 && status !== 204)) return;
    if (action === 'hold') this.#holds.set(target, seq);
    if (action === 'release') this.#holds.delete(target);
    if (action === 'key_revoke') this.#revocations.set(target, seq);
    const hold = action === 'purge' && this.#holds.get(target);
    if (hold) this.#purgedUnderHold ??= undone(hold, `held ${target}, of which record ${seq} purged a version`);
  }

  async findUndone(sql: Sql, tenant: number): Promise<Fault | undefined> {
    if (this.#purgedUnderHold) return this.#purgedUnderHold;
    const unheld = await firstAmong(this.#holds, (uuids) =>
      sql.query('SELECT uuid AS id FROM vcons WHERE tenant = $1 AND uuid = ANY($2) AND held = 0', tenant, uuids),
    );
    if (unheld) return undone(unheld.seq, `held ${unheld.id}, which is no longer held though never released`);
    const unrevoked = await firstAmong(this.#revocations, (ids) =>
      sql.query('SELECT id FROM api_keys WHERE id = ANY($1) AND revoked_at IS NULL', ids),
    );
    return unrevoked && undone(unrevoked.seq, `revoked key ${unrevoked.id}, which is no longer marked as revoked`);
  }
}

async function firstAmong(seqs: Map<string, number>, select: (ids: string[]) => Promise<{ id: string }[]>) {
  const ids = [...seqs.keys()];
  for (let start = 0; start < ids.length; start += SLICE) {
    const [found] = await select(ids.slice(start, start + SLICE));
    if (found) return { id: found.id, seq: seqs.get(found.id) as number };
  }
  return undefined;
}
