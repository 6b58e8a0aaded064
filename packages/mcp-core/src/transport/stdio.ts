import { Writable } from 'node:stream';
import { serveStdio as serveEitherEra } from '@modelcontextprotocol/server/stdio';
import type { Redactor } from '../redactor.ts';
import type { Server } from '../server.ts';
import { ignore } from '../values.ts';
import { type LineLimits, type Lines, LineTransport } from './line-transport.ts';
import { ProtocolServer } from './protocol-server.ts';

/**
 * Serves one client on standard input and output, in whichever protocol version it opens with. Resolves once the
 * input has ended and every call has finished and been answered.
 */
export function serveStdio<Context>(server: Server<Context>, context: Context, limits?: LineLimits): Promise<void> {
  return serveLines(server, context, new LineTransport(claimStdio(server.redactor), limits));
}

export async function serveLines<Context>(server: Server<Context>, context: Context, transport: LineTransport) {
  let modern: ProtocolServer<Context> | undefined;
  serveEitherEra(
    ({ era }) => {
      const protocol = new ProtocolServer(server, { era, isRemote: false, canPush: true, contextOf: () => context });
      modern = era === 'modern' ? protocol : undefined;
      return protocol;
    },
    { transport },
  );
  // The SDK keeps a 2026-07-28 client's subscriptions itself, and picks from the updates that we offer it.
  const offer = (uri: string) => {
    if (modern && server.resources.offersUpdates(uri, context)) modern.sendResourceUpdated({ uri }).catch(ignore);
  };
  server.updateListeners.add(offer);
  await transport.closed;
  server.updateListeners.delete(offer);
  await server.gate.capacity.idle();
}

/** Takes standard output for the protocol. Whatever else is written there goes to standard error, redacted. */
export function claimStdio(redactor: Redactor): Lines {
  const { stdin, stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  const stray = new Writable({
    write(chunk: Buffer, _encoding, done) {
      stderr.write(redactor.redact(chunk.toString()));
      done();
    },
  });
  stdout.write = stray.write.bind(stray);
  // A failed write reaches the transport through its callback.
  stdout.on('error', ignore);
  return { input: stdin, write };
}
