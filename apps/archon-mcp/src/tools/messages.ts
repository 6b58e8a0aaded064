export const messageTools = [];
