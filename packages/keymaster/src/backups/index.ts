export { describeUncovered } from './coverage.ts';
export { backupId, recoverId } from './id-backup.ts';
export { backupWallet, describeSupersededIds, recoverWallet } from './wallet-backup.ts';
