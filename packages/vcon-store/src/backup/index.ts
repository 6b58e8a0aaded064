export type { Backup } from './backup.ts';
export type { KeptVersion, TenantSnapshot } from './export.ts';
export { syncDirectory } from './files.ts';
export { type Restored, type RestoreOptions, restoreBackup } from './restore.ts';
