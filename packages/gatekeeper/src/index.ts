export { Gatekeeper } from './gatekeeper.ts';
