export { createChallenge } from './challenge.ts';
export { createResponse, planResponse } from './respond.ts';
export { verifyResponse } from './verify.ts';
