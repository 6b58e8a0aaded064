import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, join } from 'node:path';

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** The full path of a program on PATH. */
export const findProgram = (name: string) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** Whether the tests that need a program can run. In CI they have to. */
export function isAvailable(found: string | undefined, advice: string): boolean {
  if (found === undefined && process.env.CI === 'true') throw new Error(`CI may not skip these tests. ${advice}`);
  return found !== undefined;
}
