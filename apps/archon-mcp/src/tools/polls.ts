export const pollTools = [];
