import type { Outline, Step } from '@strongroom/vcon';
import type { TenantContext } from '../context.ts';
import { tenantNumber } from '../ids.ts';
import { type Content, liveStorage, openContent } from './body.ts';
import { withKeys } from './scan.ts';
import { BODY_COLUMNS, type BodyRow, unlessDamaged, type VersionRow, WITH_KEY } from './version.ts';

// A producer that resends a growing chat must not pay for all of its earlier versions each time.
const MAX_VERSIONS = 32;
const MAX_BYTES = 4 * 2 ** 20;
const PAGE = 100;

export interface History {
  /** Of the latest version. Undefined if it is damaged. */
  latest: Outline | undefined;
  /** The ids of the versions that were read, by the digest of their JSON value. */
  byValue: Map<string, string>;
  /** Oldest first. */
  appends: Step[];
}

interface PastVersion extends Pick<VersionRow, 'seq' | 'id'> {
  text_size: number;
  /** Of the audit record that stored it, with which a version shares its seq. */
  action: string | null;
}

/** Whether the server made it from the version before. Any other is a producer's own. */
const isAppend = (version: PastVersion | undefined) => version?.action === 'append' || version?.action === 'carry_over';

/** A vCon's kept versions, from its latest back. */
async function* versionsBackFrom({ driver, tenant }: TenantContext, { uuid, seq }: VersionRow) {
  const select = (index: string, condition: string, ...parameters: (string | number)[]) =>
    driver.query<PastVersion>(
      `SELECT v.seq, v.id, coalesce(v.inflated_size, v.size) AS text_size, a.action
       FROM versions v ${index} LEFT JOIN audit a ON a.tenant = v.tenant AND a.seq = v.seq
       WHERE v.tenant = $1 AND ${condition} ORDER BY v.seq DESC LIMIT ${PAGE}`,
      ...[tenantNumber(tenant), ...parameters],
    );
  yield* await select('', 'v.seq = $2', seq);
  for (let before: number | undefined = seq; before !== undefined; ) {
    const hidden = 'v.uuid = $2 AND v.hidden_at IS NOT NULL AND v.seq < $3';
    const page = await select('/* INDEXED BY versions_hidden */', hidden, uuid, before);
    yield* page;
    before = page[PAGE - 1]?.seq;
  }
}

/** Reads the recent ones of a vCon's kept versions. Of a run of appends, only its last and the one before its first. */
export async function readHistory(context: TenantContext, latest: VersionRow): Promise<History> {
  const recent: PastVersion[] = [];
  let bytes = 0;
  for await (const version of versionsBackFrom(context, latest)) {
    if (isAppend(recent.at(-1))) {
      if (isAppend(version)) continue;
    } else if (recent.length >= MAX_VERSIONS || bytes >= MAX_BYTES) break;
    recent.push(version);
    bytes += version.text_size;
  }

  const history: History = { latest: undefined, byValue: new Map(), appends: [] };
  for (const version of recent.reverse()) {
    const outline = await context.parser.cache.outline(version.id, () =>
      readVersion(context, version, (content) => context.parser.run(context, content, 'outline')),
    );
    if (outline) history.byValue.set(outline.digest, version.id);
    if (outline && isAppend(version)) history.appends.push({ before: history.latest, after: outline });
    history.latest = outline;
  }
  return history;
}

/** Undefined if the version is damaged, or has just been purged. */
export async function readVersion<Result>(
  context: TenantContext,
  { seq }: Pick<VersionRow, 'seq'>,
  read: (content: Content) => Promise<Result>,
): Promise<Result | undefined> {
  const text = `SELECT ${BODY_COLUMNS} FROM versions v ${WITH_KEY} WHERE v.tenant = $1 AND v.seq = $2`;
  const { tenant, rows } = await withKeys<BodyRow>(context, text, [seq]);
  const [row] = rows;
  return row && unlessDamaged(() => read(openContent(liveStorage(context, context.signal), tenant, row)));
}
