export const schemaTools = [];
