import { useEffect, useState } from 'preact/hooks';
import { type Failure, failureOf } from '../api/client.ts';
import { useSession } from './session.ts';

export interface Fetched<Value> {
  value?: Value;
  etag?: string | null;
  failure?: Failure;
  /** Fetches again. The old value stays until the new one comes. */
  reload(): void;
}

/** What the API has at a path. With neither a value nor a failure, it is loading. */
export function useGet<Value>(path: string): Fetched<Value> {
  const { api } = useSession();
  const [request, setRequest] = useState({});
  const [answer, setAnswer] = useState<Omit<Fetched<Value>, 'reload'> & { path: string }>();

  useEffect(() => {
    const stop = new AbortController();
    api
      .get<Value>(path, stop.signal)
      .catch((error) => ({ failure: failureOf(error) }))
      .then((outcome) => stop.signal.aborted || setAnswer({ ...outcome, path }));
    return () => stop.abort();
  }, [api, path, request]);

  function reload() {
    if (answer?.failure) setAnswer(undefined);
    setRequest({});
  }
  return { ...(answer?.path === path && answer), reload };
}
