import type { RefusalRate } from './audit/refusals.ts';
import type { GroupCommit } from './commit/group.ts';
import type { Database } from './commit/transaction.ts';
import type { RequestScope } from './memory/budget.ts';
import type { Mutex } from './mutex.ts';
import type { Objects } from './objects/objects.ts';
import type { Reader } from './reader/reader.ts';

/** What the operations of one open store share. */
export interface Context extends Database {
  group: GroupCommit;
  objects: Objects;
  reader: Reader;
  /** Clients can ask for a verification, and each holds a connection for as long as its log takes to read. */
  verifying: Mutex;
  refusals: RefusalRate;
  allowNoExpiry: boolean;
}

/** The store as one actor uses it in one tenant. */
export interface TenantContext extends Context, RequestScope {
  tenant: string;
  actor: string;
}
