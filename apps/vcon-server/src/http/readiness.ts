import type { Store } from '@strongroom/vcon-store';
import { jsonReply, type Reply } from './route.ts';

const FRESH_MS = 1000;

/** Answers `GET /ready`. It needs no key, so however often it is asked, the store is asked once a second at most. */
export function readinessProbe(store: Store): () => Promise<Reply> {
  let latest: Promise<Reply> | undefined;
  const expire = () => {
    latest = undefined;
  };
  return () => {
    latest ??= store
      .ping()
      .then(
        () => jsonReply({ status: 'ready' }),
        () => jsonReply({ status: 'unavailable' }, 503),
      )
      .finally(() => setTimeout(expire, FRESH_MS).unref());
    return latest;
  };
}
