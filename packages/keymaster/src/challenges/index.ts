export { createChallenge } from './challenge.ts';
export { createResponse } from './respond.ts';
export { verifyResponse } from './verify.ts';
