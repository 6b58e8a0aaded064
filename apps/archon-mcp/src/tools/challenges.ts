export const challengeTools = [];
