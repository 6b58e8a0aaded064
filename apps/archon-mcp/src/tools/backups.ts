export const backupTools = [];
