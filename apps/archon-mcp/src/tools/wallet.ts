export const walletTools = [];
