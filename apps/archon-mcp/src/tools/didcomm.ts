export const didcommTools = [];
