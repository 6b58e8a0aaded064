import { CommanderError, Option, Command as Program } from 'commander';
import { explain, tokenRedactor } from '../log.ts';
import { version } from '../version.ts';
import { type Command, isBrokenPipe } from './command.ts';
import { commands, groups } from './index.ts';

const DONE = 0;
const FAILED = 1;
const BAD_USAGE = 2;

/** Runs one command line, and gives its exit code. */
export async function runProgram(args: string[]): Promise<number> {
  const redactor = tokenRedactor();
  const program = new Program('vcon-server')
    .description('An encrypted, multi-tenant, audited store of vCons, over HTTPS and MCP.')
    .version(`vcon-server ${version}`)
    .enablePositionalOptions()
    .configureOutput({ outputError: (text, write) => write(redactor.redact(text)) })
    .exitOverride();
  for (const command of commands) register(program, command);

  try {
    await program.parseAsync(args, { from: 'user' });
    return DONE;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? DONE : BAD_USAGE;
    if (isBrokenPipe(error)) return DONE;
    console.error(`vcon-server: ${redactor.redact(explain(error))}`);
    return FAILED;
  }
}

function register(program: Program, { usage, summary, options = {}, required = [], misuse, run }: Command): void {
  const [, group, rest = usage] = /^([a-z-]+) ([a-z].*)$/.exec(usage) ?? [];
  const command = (group ? groupIn(program, group) : program).command(rest).description(summary);
  for (const [flags, description] of Object.entries(options)) {
    const option = new Option(flags, description);
    command.addOption(option.makeOptionMandatory(required.includes(option.long ?? '')));
  }
  command.option('--config <file>', 'the TOML file to use, if not the one that the first run of serve wrote');

  command.action(() => {
    const named = command.registeredArguments.map((argument, index) => [argument.name(), command.processedArgs[index]]);
    const given = command.opts();
    // Commander's values are untyped; each command states the types that its flags give.
    const args = { ...given, ...Object.fromEntries(named) } as never;
    const fault = misuse?.(args);
    return fault ? command.error(`error: ${fault}`) : run(args);
  });
}

function groupIn(program: Program, name: string): Program {
  return program.commands.find((made) => made.name() === name) ?? program.command(name).description(groups[name] ?? '');
}
