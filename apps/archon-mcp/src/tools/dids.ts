export const didTools = [];
