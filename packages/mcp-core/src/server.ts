import { randomBytes } from 'node:crypto';
import { createRequestStateCodec, type RequestStateCodec } from '@modelcontextprotocol/server';
import { Catalogue } from './call/catalogue.ts';
import { Failures } from './call/failures.ts';
import { Gate } from './call/gate.ts';
import type { Answers } from './call/request-call.ts';
import { Resources } from './call/resources.ts';
import type { UpdateListener } from './call/subscriber.ts';
import { Tools } from './call/tools.ts';
import type { ServerOptions } from './define/options.ts';
import { Redactor } from './redactor.ts';

/** A server's definitions, and the state that all its connections share. Hand it to a transport. */
export interface Server<Context> {
  readonly options: ServerOptions<Context>;
  /** Tells the clients of this process that subscribed to the resource that it has changed. */
  resourceUpdated(uri: string): void;

  /** @internal */ readonly catalogue: Catalogue<Context>;
  /** @internal */ readonly gate: Gate<Context>;
  /** @internal */ readonly tools: Tools<Context>;
  /** @internal */ readonly resources: Resources<Context>;
  /** @internal */ readonly failures: Failures<Context>;
  /** @internal */ readonly redactor: Redactor;
  /** @internal */ readonly state: RequestStateCodec<Answers>;
  /** @internal */ readonly updateListeners: Set<UpdateListener>;
}

/**
 * @example
 * const server = defineServer({ name: 'notes', version: '1.0.0', tools: [readNote] });
 * await serveStdio(server, { notes: new Map() });
 */
export function defineServer<Context>(options: ServerOptions<Context>): Server<Context> {
  const { resources = [], redactor = new Redactor(), stateKey = randomBytes(32) } = options;
  const catalogue = new Catalogue(options);
  const gate = new Gate(options);
  const updateListeners = new Set<UpdateListener>();
  return {
    options,
    resourceUpdated(uri) {
      for (const listener of updateListeners) listener(uri);
    },
    catalogue,
    gate,
    tools: new Tools(options, catalogue, gate, redactor),
    resources: new Resources(resources, catalogue, gate),
    failures: new Failures(options, redactor),
    redactor,
    state: createRequestStateCodec<Answers>({ key: stateKey }),
    updateListeners,
  };
}
