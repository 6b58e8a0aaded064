import type { Writable } from 'node:stream';
import { createLogger, type Logger, Redactor } from '@strongroom/mcp-core';

const TOKEN = /vcs_[\w-]{17,}/;
const UUID_OR_ID = /\b[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\b/i;

/** For errors that go back to whoever caused them. */
export const tokenRedactor = () => new Redactor([TOKEN]);

/** The server log names no vCon and no tenant, even where a library's error does. */
export function serverLog(output?: Writable): Logger {
  return createLogger('vcon_server', { redactor: new Redactor([TOKEN, UUID_OR_ID]), output });
}

/** An error's message, followed by those of its causes. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // A host with several addresses fails with no message of its own.
  const message = error instanceof AggregateError ? error.errors.map(explain).join('; ') : error.message;
  const cause = error.cause === undefined ? '' : explain(error.cause);
  return message.includes(cause) ? message : `${message} (${cause})`;
}
