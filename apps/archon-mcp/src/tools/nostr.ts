export const nostrTools = [];
