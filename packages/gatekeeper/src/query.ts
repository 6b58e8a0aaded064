// Searches over the latest data of each DID.
import { isJsonObject, NodeError, type Where } from '@strongroom/did-cid';
import type { Sql } from './database.ts';
import { dataOf } from './sections.ts';

const QUOTED_DID = /"did:[\w:.-]{1,200}"/g;

interface Candidate {
  did: string;
  operation: string;
}

export function indexMentions(sql: Sql, didId: number, data: unknown): void {
  sql.run`DELETE FROM mentions WHERE did_id = ${didId}`;
  for (const mentioned of new Set(JSON.stringify(data ?? null).match(QUOTED_DID))) {
    sql.run`INSERT INTO mentions VALUES (${mentioned}, ${didId})`;
  }
}

/** As in Archon, only the first condition counts. Looking for DIDs uses the index; other values take a scan. */
export function query(sql: Sql, where: Where): string[] {
  const [condition] = Object.entries(where);
  if (!condition) return [];
  const [path, test] = condition;
  if (!Array.isArray(test?.$in)) throw new NodeError('invalid_request', 'Only {$in:[...]} supported');
  const wanted = new Set(test.$in);
  const texts = test.$in.map((value) => JSON.stringify(value));
  const indexed = texts.every((text) => text.match(QUOTED_DID)?.[0] === text);
  const candidates = indexed ? mentioning(sql, texts) : containing(sql, texts);
  return matching(candidates, (data) => valuesAt(data, path).some((value) => wanted.has(value)));
}

/** The DIDs whose data, as JSON, contains the text. */
export function search(sql: Sql, text: string): string[] {
  return text ? matching(containing(sql, [text]), (data) => JSON.stringify(data ?? null).includes(text)) : [];
}

function matching(candidates: Iterable<unknown>, matches: (data: unknown) => boolean): string[] {
  const dids = [];
  for (const { did, operation } of candidates as Iterable<Candidate>) {
    if (matches(dataOf(JSON.parse(operation)))) dids.push(did);
  }
  return dids;
}

function mentioning(sql: Sql, quotedDids: string[]): Iterable<unknown> {
  return sql.iterate`
    SELECT did, source.operation FROM dids
    JOIN versions head ON head.did_id = id AND head.number = latest
    JOIN versions source ON source.did_id = id AND source.number = head.data_from
    WHERE id IN (SELECT did_id FROM mentions WHERE mentioned IN (SELECT value FROM json_each(${JSON.stringify(quotedDids)})))
    ORDER BY id`;
}

function containing(sql: Sql, texts: string[]): Iterable<unknown> {
  return sql.iterate`
    SELECT did, source.operation FROM dids
    JOIN versions head ON head.did_id = dids.id AND head.number = latest
    JOIN versions source ON source.did_id = dids.id AND source.number = head.data_from
    WHERE EXISTS (SELECT 1 FROM json_each(${JSON.stringify(texts)}) WHERE instr(source.operation, value))
    ORDER BY dids.id`;
}

/** Follows a path such as `a.b.0`, `a[*].b` or `a.*.b`. A final `.*` gives an object's keys. */
function valuesAt(data: unknown, path: string): unknown[] {
  const steps = path
    .replace(/^\$\.?/, '')
    .replaceAll('[*]', '.[*]')
    .split('.')
    .filter(Boolean);
  return steps.reduce<unknown[]>(
    (values, step, index) => values.flatMap((value) => take(value, step, index === steps.length - 1)),
    [data],
  );
}

function take(value: unknown, step: string, isLast: boolean): unknown[] {
  if (step === '[*]') return Array.isArray(value) ? value : [];
  if (step === '*') return isJsonObject(value) ? (isLast ? Object.keys(value) : Object.values(value)) : [];
  return typeof value === 'object' && value !== null && Object.hasOwn(value, step) ? [Reflect.get(value, step)] : [];
}
