export type { Replayed } from '../journal/replay.ts';
export { NOT_THE_OWNER } from '../objects/claim.ts';
export type { Backup } from './backup.ts';
export type { KeptVersion, TenantSnapshot } from './export.ts';
export type { StoreIdentity } from './identity.ts';
export { type Restored, type RestoreOptions, restoreBackup } from './restore.ts';
