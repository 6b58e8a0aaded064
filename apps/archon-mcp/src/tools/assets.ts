export const assetTools = [];
