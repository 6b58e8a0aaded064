export const vaultTools = [];
