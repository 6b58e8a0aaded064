export const credentialTools = [];
