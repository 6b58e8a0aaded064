export const addressTools = [];
