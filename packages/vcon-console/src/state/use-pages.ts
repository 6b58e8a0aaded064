import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { type Failure, failureOf, type Query, withQuery } from '../api/client.ts';
import { useSession } from './session.ts';

interface Slice<Row> {
  rows: Row[];
  /** The query that asks for what follows. */
  next: Query | null;
  /** The vCons that the server could not look into. */
  unreadable: number;
  /** A search's counts of them by reason. */
  unsearched?: Counts | undefined;
}

type Counts = Record<string, number>;

const sum = (before: Counts = {}, more: Counts = {}): Counts =>
  Object.fromEntries(Object.entries(more).map(([name, count]) => [name, count + (before[name] ?? 0)]));

export type Pager<Page, Row> = (page: Page) => Slice<Row>;

export function byCursor<Row>(page: {
  vcons: Row[];
  next: string | null;
  unreadable?: number;
  unsearched?: Counts;
}): Slice<Row> {
  const { vcons, next, unreadable = 0, unsearched } = page;
  return { rows: vcons, next: next ? { cursor: next } : null, unreadable, unsearched };
}

const START = { rows: [], next: {}, unreadable: 0 };

interface Progress<Row> extends Slice<Row> {
  loading: boolean;
  failure?: Failure;
}

export interface Pages<Row> extends Progress<Row> {
  more(): void;
  reload(): void;
  /** Takes rows out without losing the reader's place. */
  drop(isGone: (row: Row) => boolean): void;
}

/** A list that grows by a page at a time, and starts again when `query` is another object. */
export function usePages<Page, Row>(
  method: 'GET' | 'POST',
  path: string,
  query: Query,
  pager: Pager<Page, Row>,
): Pages<Row> {
  const { api } = useSession();
  const [progress, setProgress] = useState<Progress<Row>>({ ...START, loading: true });
  const running = useRef<AbortController | null>(null);

  const load = useCallback(
    async (from: Slice<Row>) => {
      running.current?.abort();
      running.current = new AbortController();
      const { signal } = running.current;
      setProgress({ ...from, loading: true, failure: undefined });
      let added: Slice<Row> = { ...from, rows: [] };
      let failure: Failure | undefined;
      try {
        // A search does bounded work in each call, so it can answer an empty page that is not the last.
        while (added.next && added.rows.length === 0) {
          const asked = { ...query, ...added.next };
          const answer =
            method === 'GET' ? api.get<Page>(withQuery(path, asked), signal) : api.post<Page>(path, asked, signal);
          const page = pager((await answer).value);
          added = {
            ...page,
            unreadable: added.unreadable + page.unreadable,
            unsearched: sum(added.unsearched, page.unsearched),
          };
        }
      } catch (error) {
        failure = failureOf(error);
      }
      if (signal.aborted) return;
      setProgress(({ rows }) => ({ ...added, rows: [...rows, ...added.rows], loading: false, failure }));
    },
    [api, method, path, query, pager],
  );

  useEffect(() => {
    void load(START);
    return () => running.current?.abort();
  }, [load]);

  return {
    ...progress,
    more: () => load(progress),
    reload: () => load(START),
    drop: (isGone) => setProgress((now) => ({ ...now, rows: now.rows.filter((row) => !isGone(row)) })),
  };
}
