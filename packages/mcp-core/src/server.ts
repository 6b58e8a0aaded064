import { randomBytes } from 'node:crypto';
import { createRequestStateCodec, type RequestStateCodec } from '@modelcontextprotocol/server';
import { CallPath } from './call/call-path.ts';
import type { Answers } from './call/request-call.ts';
import type { ServerOptions } from './define/options.ts';

/** A server's definitions, and the state that all its connections share. Hand it to a transport. */
export interface Server<Context> {
  readonly options: ServerOptions<Context>;
  /** @internal */
  readonly path: CallPath<Context>;
  /** @internal */
  readonly state: RequestStateCodec<Answers>;
}

/**
 * @example
 * const server = defineServer({ name: 'notes', version: '1.0.0', tools: [readNote] });
 * await serveStdio(server, { notes: new Map() });
 */
export function defineServer<Context>(options: ServerOptions<Context>): Server<Context> {
  const state = createRequestStateCodec<Answers>({ key: options.stateKey ?? randomBytes(32) });
  return { options, path: new CallPath(options), state };
}
