import { createServer } from 'node:http';
import { onTestFinished, vi } from 'vitest';
import { defineServer, httpListener, toolsFor } from '../../src/index.ts';
import { connect } from '../../src/testing/index.ts';

/** A read tool that gives its arguments back, unless told otherwise. */
export const tool = (definition) =>
  toolsFor()({ name: 'probe', description: 'A probe.', effect: 'read', run: (args) => args, ...definition });

const anyone = () => ({ id: '', scopes: [] });

export const serverOf = (tools, options = {}) =>
  defineServer({ name: 'test', version: '1.2.3', tools, caller: anyone, ...options });

export async function clientOf(server, { context = undefined, ...options } = {}) {
  const client = await connect(server, context, options);
  onTestFinished(() => client.close());
  return client;
}

export const probe = (definition, options = {}) => clientOf(serverOf([tool(definition)], options));

export async function listen(server, { port = 0, ...options } = {}) {
  const http = createServer(httpListener(server, { authenticate: () => ({}), ...options }));
  await new Promise((listening) => http.listen(port, '127.0.0.1', listening));
  const stop = () => new Promise((closed) => http.close(closed).closeAllConnections());
  onTestFinished(stop);
  return { url: new URL(`http://127.0.0.1:${http.address().port}/mcp`), stop };
}

/** Holds back what the test writes to standard error, and gives a function that reads it. */
export function captureLog() {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  return () => write.mock.calls.map(([line]) => line).join('');
}

/** A promise that the test settles by hand. */
export function latch() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** The command line that runs a script against the library's source. */
export const scriptArgs = (url) => ['--conditions=@strongroom/source', '--import=tsx', url.pathname];
