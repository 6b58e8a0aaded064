import type { Sql } from './database.ts';

interface Group {
  type: string;
  registry: string;
  latest: number;
  confirmed: 0 | 1;
  ephemeral: 0 | 1;
  count: number;
}

/** The `dids` member of a Gatekeeper's status. */
export function countDids(sql: Sql) {
  const groups = sql.all`
    SELECT type, registry, latest, confirmed, expires_at IS NOT NULL AS ephemeral, count(*) AS count
    FROM dids JOIN versions ON did_id = id AND number = latest GROUP BY 1, 2, 3, 4, 5` as Group[];
  const count = (matches: (group: Group) => unknown) => groups.filter(matches).reduce((sum, g) => sum + g.count, 0);
  const countBy = (key: 'registry' | 'latest') =>
    Object.fromEntries([...new Set(groups.map((g) => g[key]))].map((value) => [value, count((g) => g[key] === value)]));
  const pending = sql.all`SELECT event FROM pending_events ORDER BY id` as { event: string }[];
  return {
    total: count(() => true),
    byType: {
      agents: count((group) => group.type === 'agent'),
      assets: count((group) => group.type === 'asset'),
      confirmed: count((group) => group.confirmed),
      unconfirmed: count((group) => !group.confirmed),
      ephemeral: count((group) => group.ephemeral),
      invalid: 0, // Nothing invalid is ever recorded.
    },
    byRegistry: countBy('registry'),
    byVersion: countBy('latest'),
    eventsQueue: pending.map(({ event }): unknown => JSON.parse(event)),
  };
}
