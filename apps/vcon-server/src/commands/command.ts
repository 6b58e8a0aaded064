import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { describeDatabase, locateDatabase } from '../config/database.ts';
import { type Config, readConfig } from '../config/server.ts';
import { parseInput } from '../http/input.ts';
import { explain, serverLog } from '../log.ts';
import type { Operation } from '../operations/operation.ts';
import { Call } from '../pipeline.ts';
import { hasFirstRunKeys } from '../setup/first-run.ts';
import { defaultLocations } from '../setup/locations.ts';
import { openConfiguredStore } from '../store.ts';

export interface Usage {
  /** The command's words and then its arguments, such as `tenant create <name>`. */
  usage: string;
  /** Descriptions by flag, as Commander writes flags. Every command also takes `--config <file>`. */
  options?: Record<string, string>;
  /** The flags among `options` that must be given. */
  required?: string[];
  /** Whether it may make a store, in a set-up that never had one. */
  createsStore?(args: { operator?: boolean; config?: string }): boolean | undefined;
}

/** `Args` are the arguments and options by name, in camel case. */
export interface Command<Args = never> extends Usage {
  summary: string;
  /** Says what is wrong with a combination of options. The command then exits with 2. */
  misuse?(args: Args): string | false | undefined;
  run(args: Args & { config?: string }): Promise<void>;
}

/** The file given with `--config`, or else the one that the first run of `serve` wrote. */
export function configFile(given: string | undefined, kind: 'config' | 'tenantClient' = 'config'): string {
  const file = given ?? defaultLocations()[kind];
  if (given !== undefined || existsSync(file)) return file;
  throw new Error(`There is no ${file} yet. Run \`vcon-server serve\` once to set up, or name a file with --config.`);
}

/**
 * A command that works on the store directly, as the operator `cli`, beside any running server. What it returns is
 * printed as JSON: a value on one line, and an array or a stream one item a line.
 */
export function storeCommand<Args>(
  definition: Omit<Command<Args>, 'run'> & { adoptsStore?: boolean; run(args: Args, call: Call): unknown },
): Command<Args> {
  return {
    ...definition,
    async run(args) {
      const config = readConfig(configFile(args.config));
      const intent = definition.adoptsStore ? 'adopt' : definition.createsStore?.(args) ? 'create' : 'use';
      const log = serverLog(config.log);
      const hadStore = hasFirstRunKeys(config);
      const store = await openConfiguredStore(config, { intent, hadStore, log });
      const principal = { id: 'cli', scopes: ['admin' as const], tenant: null };
      await namingStore(config, async () =>
        print(await definition.run(args, new Call({ config, store, log }, principal, 'cli'))),
      ).finally(() => store.close());
    },
  };
}

/** Standard output was closed by its reader, as `head` does. */
export const isBrokenPipe = (error: unknown) => error instanceof Error && 'code' in error && error.code === 'EPIPE';

/** Says on standard error which store was acted on, whether the work succeeds or fails. */
export async function namingStore(config: Config, work: () => Promise<void>): Promise<void> {
  const name = `Store: ${describeDatabase(locateDatabase(config))}`;
  await work().catch((error) => {
    throw isBrokenPipe(error) ? error : new Error(`${explain(error)} (${name})`);
  });
  console.error(name);
}

/** The command line's adapter. */
export function commandOf(operation: Operation): Command | [] {
  const { command, summary, input, action } = operation;
  if (!command) return [];
  return storeCommand<Record<string, string | undefined>>({
    ...command,
    summary,
    run: (args, call) =>
      call.doing(action).run(operation, {
        names: args,
        decode: () => parseInput(input, command.input?.(args) ?? args, 'invalid-body'),
        encode: (result) => result,
      }),
  });
}

const isStream = (value: unknown): value is AsyncIterable<unknown> => Symbol.asyncIterator in Object(value);

export async function print(output: unknown): Promise<void> {
  if (output === undefined) return;
  for await (const row of isStream(output) ? output : [output].flat()) {
    if (!process.stdout.write(`${JSON.stringify(row)}\n`)) await once(process.stdout, 'drain');
  }
}

/** The value of an option that takes a whole number. */
export function wholeNumber(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new Error(`${flag} takes a whole number.`);
}
