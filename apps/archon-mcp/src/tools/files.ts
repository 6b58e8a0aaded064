export const fileTools = [];
