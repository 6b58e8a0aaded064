import type { GroupCommit } from './commit/group.ts';
import type { Database } from './commit/transaction.ts';
import type { Tenant } from './crypto/tenant.ts';
import type { Objects } from './objects/objects.ts';
import type { Reader } from './reader/reader.ts';
import type { Turns } from './turns.ts';

/** What the operations of one open store share. */
export interface Context extends Database {
  group: GroupCommit;
  objects: Objects;
  reader: Reader;
  /** Clients can ask for a verification, and each holds a connection for as long as its log takes to read. */
  verifying: Turns;
  retentionDefault: string;
  allowNoExpiry: boolean;
}

/** Who is acting, and in which tenant. */
export interface Acting {
  context: Context;
  tenant: string;
  actor: string;
}

export const periodOf = (context: Context, tenant: Tenant) => tenant.profile.retention ?? context.retentionDefault;
