import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { type Failure, failureOf, type Query, withQuery } from '../api/client.ts';
import { useSession } from './session.ts';

/** Finds a page's rows, and the query that asks for the page after it. */
export type Pager<Page, Row> = (page: Page) => { rows: Row[]; next: Query | null };

export const byCursor = <Row>({ vcons, next }: { vcons: Row[]; next: string | null }) => ({
  rows: vcons,
  next: next === null ? null : { cursor: next },
});

interface Progress<Row> {
  rows: Row[];
  next: Query | null;
  loading: boolean;
  failure?: Failure;
}

export interface Pages<Row> extends Progress<Row> {
  more(): void;
  reload(): void;
  /** Takes rows out without losing the reader's place. */
  drop(isGone: (row: Row) => boolean): void;
}

/** A list that grows by a page at a time, and starts again when its path changes. */
export function usePages<Page, Row>(path: string, pager: Pager<Page, Row>): Pages<Row> {
  const { api } = useSession();
  const [progress, setProgress] = useState<Progress<Row>>({ rows: [], next: {}, loading: true });
  const running = useRef<AbortController | null>(null);

  const load = useCallback(
    async (from: Query | null, kept: Row[]) => {
      running.current?.abort();
      running.current = new AbortController();
      const { signal } = running.current;
      setProgress({ rows: kept, next: from, loading: true });
      let page: ReturnType<typeof pager> = { rows: [], next: from };
      let failure: Failure | undefined;
      try {
        // A search does bounded work in each call, so it can answer an empty page that is not the last.
        while (page.next && page.rows.length === 0) {
          page = pager((await api.get<Page>(withQuery(path, page.next), signal)).value);
        }
      } catch (error) {
        failure = failureOf(error);
      }
      if (signal.aborted) return;
      setProgress(({ rows }) => ({ rows: [...rows, ...page.rows], next: page.next, loading: false, failure }));
    },
    [api, path, pager],
  );

  useEffect(() => {
    void load({}, []);
    return () => running.current?.abort();
  }, [load]);

  return {
    ...progress,
    more: () => load(progress.next, progress.rows),
    reload: () => load({}, []),
    drop: (isGone) => setProgress((now) => ({ ...now, rows: now.rows.filter((row) => !isGone(row)) })),
  };
}
