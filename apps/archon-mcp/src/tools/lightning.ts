export const lightningTools = [];
