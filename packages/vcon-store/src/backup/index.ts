export type { Erasures, Replayed } from '../journal/replay.ts';
export { BUCKET_ADVICE } from '../objects/claim.ts';
export type { Backup } from './backup.ts';
export type { KeptVersion, TenantSnapshot } from './export.ts';
export type { StoreIdentity } from './identity.ts';
export { type Restored, type RestoreOptions, restoreBackup } from './restore.ts';
