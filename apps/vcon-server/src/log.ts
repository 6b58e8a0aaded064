import type { Writable } from 'node:stream';
import { type LogFields, type Logger, Redactor } from '@strongroom/mcp-core';
import { pino } from 'pino';
import type { Config } from './config/server.ts';

/** Once this much waits for a reader that has stalled, further lines are dropped rather than held in memory. */
const BACKLOG_BYTES = 2 ** 20;

const ignore = () => {};

const TOKEN = /vcs_[\w-]{17,}/;
const UUID_OR_ID = /\b[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\b/i;

/** For errors that go back to whoever caused them. */
export const tokenRedactor = () => new Redactor([TOKEN]);

export interface ServerLog extends Logger {
  /** For scripts to wait for: written at any level, with `name=value` in the message itself. */
  announce(message: string, fields: LogFields): void;
}

/** The server log names no vCon and no tenant, even where a library's error does. */
export function serverLog({ level, format }: Config['log'], output: Writable = process.stderr): ServerLog {
  const redactor = new Redactor([TOKEN, UUID_OR_ID]);
  const redact = (fields: LogFields) => {
    const redacted: LogFields = {};
    for (const [name, value] of Object.entries(fields)) {
      redacted[name] = typeof value === 'string' || value instanceof Error ? redactor.redact(explain(value)) : value;
    }
    return redacted;
  };
  const isText = format ? format === 'text' : 'isTTY' in output;
  // A closed log is no reason to stop serving.
  output.off('error', ignore).on('error', ignore);
  const write = (line: string) => {
    if (output.writableLength > BACKLOG_BYTES) return;
    // Requests are often answered in bursts, and the lines of one tick share a write.
    if (output.writableCorked === 0) {
      output.cork();
      process.nextTick(() => output.uncork());
    }
    output.write(isText ? asText(JSON.parse(line)) : line);
  };
  const formatters = { level: (label: string) => ({ level: label }) };
  const logger = pino({ level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters }, { write });
  const at =
    (name: keyof Logger) =>
    (message: string, fields: LogFields = {}) =>
      logger.isLevelEnabled(name) && logger[name](redact(fields), redactor.redact(message));
  return {
    info: at('info'),
    warn: at('warn'),
    error: at('error'),
    announce: (message, fields) => logger.child({}, { level: 'info' }).info(message + pairsOf(redact(fields))),
  };
}

function asText({ time, level, msg, ...fields }: LogFields): string {
  return `${time} ${String(level).toUpperCase()} vcon_server: ${msg}${pairsOf(fields)}\n`;
}

/** Quoting keeps a value from passing for another field or another line. */
function pairsOf(fields: LogFields): string {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}=${/^[!#-<>-~]+$/.test(String(value)) ? value : JSON.stringify(value)}`)
    .join('');
}

/** An error's message, followed by those of its causes. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // A host with several addresses fails with no message of its own.
  const message = error instanceof AggregateError ? error.errors.map(explain).join('; ') : error.message;
  const cause = error.cause === undefined ? '' : explain(error.cause);
  return message.includes(cause) ? message : `${message} (${cause})`;
}
