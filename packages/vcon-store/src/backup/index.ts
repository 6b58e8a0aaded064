export type { Erasures, Replayed } from '../journal/replay.ts';
export { BUCKET_ADVICE } from '../objects/claim.ts';
export type { KeptVersion, TenantSnapshot } from './export.ts';
export type { StoreIdentity } from './identity.ts';
export { type Restored, restoreBackup } from './restore.ts';
