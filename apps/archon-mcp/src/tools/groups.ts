export const groupTools = [];
