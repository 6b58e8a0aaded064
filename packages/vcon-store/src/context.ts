import type { SizeLimits } from '@strongroom/vcon';
import type { RefusalLimiter } from './audit/refusals.ts';
import type { GroupCommit } from './commit/group.ts';
import type { Database } from './commit/transaction.ts';
import type { RequestScope } from './memory/budget.ts';
import type { FairSemaphore } from './memory/fair-semaphore.ts';
import type { KeyedMutex, Mutex } from './mutex.ts';
import type { Objects } from './objects/objects.ts';
import type { ParserPool } from './parser/pool.ts';

/** What the operations of one open store share. */
export interface Context extends Database {
  group: GroupCommit;
  objects: Objects;
  parser: ParserPool;
  limits: SizeLimits;
  /** The extensions that a vCon may name as critical. */
  supportedCritical: readonly string[];
  verifications: { perLog: KeyedMutex; slots: FairSemaphore };
  /** For the queries of searches, listings and audit reads. */
  scanSlots: FairSemaphore;
  /** Objects leave the database one at a time, or every other write would queue behind all of them. */
  removals: Mutex;
  refusals: RefusalLimiter;
  allowNoExpiry: boolean;
}

/** The store as one actor uses it in one tenant. */
export interface TenantContext extends Context, RequestScope {
  tenant: string;
  actor: string;
}
