import type { Outline, Step } from '@strongroom/vcon';
import type { TenantContext } from '../context.ts';
import { tenantNumber } from '../ids.ts';
import type { Answer, Kind, Question } from '../reader/questions.ts';
import type { MakeRoom } from './amend.ts';
import { withKeys } from './scan.ts';
import { BODY_COLUMNS, type BodyRow, type VersionRow, WITH_KEY } from './version.ts';

/** The audit actions of the versions that the server made from the one before. Any other is a producer's own. */
export const APPEND = 'append';
export const CARRY_OVER = 'carry_over';

// A producer that resends a growing chat must not pay for all of its earlier versions each time.
const MAX_VERSIONS = 32;
const MAX_BYTES = 4 * 2 ** 20;

export interface History {
  /** Of the latest version. Undefined if it is damaged. */
  latest: Outline | undefined;
  /** The ids of the versions that were read, by the digest of their JSON value. */
  byValue: Map<string, string>;
  /** Oldest first. */
  appends: Step[];
}

const textSize = ({ inflated_size, size }: VersionRow) => inflated_size ?? size;

/** Reads the recent ones of a vCon's kept versions, which are given oldest first. Of a run of appends only its ends. */
export async function readHistory(
  context: TenantContext,
  versions: VersionRow[],
  makeRoom?: MakeRoom,
): Promise<History> {
  const appended = await appendedSeqs(context, versions);
  const isAppend = (version: VersionRow | undefined) => version !== undefined && appended.has(version.seq);
  const ends = versions.filter((version, at) => !isAppend(version) || !isAppend(versions[at + 1])).reverse();
  const recent: VersionRow[] = [];
  let bytes = 0;
  for (const version of ends) {
    // A run of appends means nothing without the version that it began from.
    if ((recent.length >= MAX_VERSIONS || bytes >= MAX_BYTES) && !isAppend(recent.at(-1))) break;
    recent.push(version);
    bytes += textSize(version);
  }

  await makeRoom?.(Math.max(...recent.map(textSize)));
  const history: History = { latest: undefined, byValue: new Map(), appends: [] };
  for (const version of recent.reverse()) {
    const outline = await askVersion(context, version, 'outline');
    if (outline) history.byValue.set(outline.digest, version.id);
    if (outline && isAppend(version)) history.appends.push({ before: history.latest, after: outline });
    history.latest = outline;
  }
  return history;
}

/** A version shares its seq with the audit record that stored it. */
async function appendedSeqs(context: TenantContext, versions: VersionRow[]): Promise<Set<number>> {
  const { tenant } = context;
  const rows = await context.driver.query<{ seq: number }>(
    'SELECT seq FROM audit WHERE tenant = $1 AND seq = ANY($2) AND action IN ($3, $4)',
    ...[tenantNumber(tenant), versions.map(({ seq }) => seq), APPEND, CARRY_OVER],
  );
  return new Set(rows.map(({ seq }) => seq));
}

/** Undefined if the version is damaged, or has just been purged. */
export async function askVersion<K extends Kind>(
  context: TenantContext,
  { seq }: VersionRow,
  ...question: Question<K>
): Promise<Answer<K> | undefined> {
  const text = `SELECT ${BODY_COLUMNS} FROM versions v ${WITH_KEY} WHERE v.tenant = $1 AND v.seq = $2`;
  const { tenant, rows } = await withKeys<BodyRow>(context, text, [seq]);
  return rows[0] && context.reader.scan(tenant, rows[0], ...question);
}
