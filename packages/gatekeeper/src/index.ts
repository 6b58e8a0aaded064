export { Gatekeeper, type GatekeeperOptions } from './gatekeeper.ts';
