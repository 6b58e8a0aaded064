import type { Writable } from 'node:stream';
import { REDACTED, Redactor } from './redactor.ts';
import { ignore, messageOf } from './values.ts';

export type LogFields = Record<string, string | number | boolean | Error | null | undefined>;
export type Logger = Record<'info' | 'warn' | 'error', (message: string, fields?: LogFields) => void>;

/** Once this much waits for a reader that has stalled, further lines are dropped rather than held in memory. */
const BACKLOG_BYTES = 1024 * 1024;

/**
 * A logger of redacted lines, `<time> <LEVEL> <module>: <message> key=value…`, on standard error by default.
 *
 * @example
 * createLogger('server').info('serving', { listen: '127.0.0.1:8443' });
 */
export function createLogger(
  module: string,
  { redactor = new Redactor(), output = process.stderr }: { redactor?: Redactor; output?: Writable } = {},
): Logger {
  // A closed log is no reason to stop serving.
  output.off('error', ignore).on('error', ignore);

  /** Whether a field's name marks its value as a secret. */
  const secretNames = new Map<string, boolean>();

  /** A value is redacted before quoting can disguise a secret in it. */
  function field(name: string, value: LogFields[string]): string {
    if (!secretNames.has(name)) secretNames.set(name, !redactor.redact(`${name}=?`).endsWith('=?'));
    if (secretNames.get(name)) return `${name}=${REDACTED}`;
    return `${name}=${typeof value === 'number' ? value : quoted(redactor.redact(messageOf(value)))}`;
  }

  /** Requests are often answered in bursts, and the lines of one tick share a write. */
  function corkUntilNextTick(): void {
    if (output.writableCorked > 0) return;
    output.cork();
    process.nextTick(() => output.uncork());
  }

  const at =
    (level: string) =>
    (message: string, fields: LogFields = {}) => {
      if (output.writableLength > BACKLOG_BYTES) return;
      let line = redactor.redact(message).replace(/[\r\n]+/g, ' ');
      for (const [name, value] of Object.entries(fields)) {
        if (value !== undefined) line += ` ${field(name, value)}`;
      }
      if (level === 'INFO') corkUntilNextTick();
      else output.uncork();
      output.write(`${new Date().toISOString()} ${level} ${module}: ${line}\n`);
    };
  return { info: at('INFO'), warn: at('WARN'), error: at('ERROR') };
}

/** Quoting keeps a value from passing for another field or another line. */
const quoted = (value: string) => (/^[!#-<>-~]+$/.test(value) ? value : JSON.stringify(value));
