import type { ServerOptions } from '../define/options.ts';
import { changesNothing, guardArgumentsOf, guardsOf, type Tool } from '../define/tool.ts';
import { parseArguments, type SentArguments } from './arguments.ts';
import { type CompactTools, compactTools, type Forwarded } from './compact.ts';
import { Refusal } from './errors.ts';
import { didYouMean, quoteName } from './nearest.ts';

const COMPACT = 'compact';

/** Which tools a server offers, and to whom. */
export class Catalogue<Context> {
  readonly #options: ServerOptions<Context>;
  /** Every tool that read-only mode leaves in. */
  readonly #reachable: Map<string, Tool<Context>>;
  readonly #listed: Map<string, Tool<Context>>;
  readonly #compact: CompactTools<Context> | undefined;

  constructor(options: ServerOptions<Context>) {
    const { tools, toolsets, readOnly } = options;
    checkDefinitions(tools, toolsets ?? []);
    const allowed = (tool: Tool<Context>) => !readOnly || changesNothing(tool);
    const picked = ({ toolset }: Tool<Context>) => !toolsets || (toolset !== undefined && toolsets.includes(toolset));

    this.#options = options;
    this.#reachable = byName(tools.filter(allowed));
    if (toolsets?.includes(COMPACT)) {
      // Read-only mode has no write call, so the search leaves out what only that call could run.
      const runnable = tools.filter(({ effect }) => !readOnly || effect === 'read');
      this.#compact = compactTools(runnable, (tool, context) => this.shows(tool, context));
    }
    this.#listed = byName([...Object.values(this.#compact ?? {}), ...tools.filter(picked)].filter(allowed));
  }

  permits({ scope }: { scope?: string }, context: Context): boolean {
    return scope === undefined || (this.#options.caller?.(context).scopes.includes(scope) ?? false);
  }

  /** Whether to list an item. One that needs a step-up scope is listed too, since calling it starts the step-up. */
  shows({ scope }: { scope?: string }, context: Context): boolean {
    if (scope === undefined) return true;
    const { scopes = [], stepUpScopes = [] } = this.#options.caller?.(context) ?? {};
    return scopes.includes(scope) || stepUpScopes.includes(scope);
  }

  requireScope({ name, scope }: { name: string; scope?: string }, context: Context): void {
    if (!this.permits({ scope }, context))
      throw new Refusal('forbidden', `${name} needs the ${scope} scope.`, { scope });
  }

  list(context: Context): Tool<Context>[] {
    return [...this.#listed.values()].filter((tool) => this.shows(tool, context));
  }

  has(name: string): boolean {
    return this.#listed.has(name);
  }

  /** The tool that a call means. A compact call means the tool that it names, which then takes the usual path. */
  async resolve(name: string, sent: SentArguments, context: Context) {
    const tool = this.#require(this.#listed, name, context);
    const compact = this.#compact;
    if (tool !== compact?.read && tool !== compact?.write) return { tool, sent };

    const forwarded = (await parseArguments(tool, sent)) as Forwarded;
    const target = this.#require(this.#reachable, forwarded.name, context);
    if (tool === compact.read && target.effect !== 'read') {
      const why = target.effect === 'disclose' ? 'shows a secret' : 'changes something';
      const advice = this.#options.readOnly
        ? 'On a read-only server it runs only by its own name, when its toolset is switched on.'
        : `Run it with ${compact.write.name}.`;
      throw new Refusal('invalid-arguments', `${target.name} ${why}. ${advice}`);
    }
    return { tool: target, sent: forwarded.arguments ?? {} };
  }

  #require(tools: Map<string, Tool<Context>>, name: string, context: Context): Tool<Context> {
    const tool = tools.get(name);
    if (tool) return tool;
    const hidden = this.#options.tools.find((defined) => defined.name === name && this.shows(defined, context));
    if (hidden) {
      const why = this.#reachable.has(name) ? 'its toolset is not switched on' : 'the server is read-only';
      throw new Refusal('unknown-tool', `${name} is not available: ${why}.`);
    }
    const visible = [...tools.values()].filter((other) => this.shows(other, context)).map((other) => other.name);
    throw new Refusal('unknown-tool', `Unknown tool ${quoteName(name)}.${didYouMean(name, visible)}`);
  }
}

const byName = <Context>(tools: Tool<Context>[]) => new Map(tools.map((tool) => [tool.name, tool]));

function checkDefinitions(tools: readonly Tool<never>[], toolsets: readonly string[]): void {
  const names = new Set<string>();
  for (const tool of tools) {
    if (names.has(tool.name)) throw new Error(`Two tools are named ${tool.name}.`);
    names.add(tool.name);
    if (tool.input && !tool.input.shape) throw new Error(`The input of ${tool.name} must be a z.object({ … }).`);
    if (tool.output && !tool.output.shape) throw new Error(`The output of ${tool.name} must be a z.object({ … }).`);
    if (guardsOf(tool).some(({ argument, ask }) => argument === undefined && !ask)) {
      throw new Error(`A guard of ${tool.name} has neither an argument nor an ask, so it would guard nothing.`);
    }
    const clash = guardArgumentsOf(tool).find(({ argument }) => tool.input?.shape[argument]);
    if (clash) throw new Error(`${tool.name} has both a guard and an argument named ${clash.argument}.`);
  }
  const known = [...new Set(tools.flatMap(({ toolset }) => toolset ?? [])), COMPACT];
  const unknown = toolsets.find((toolset) => !known.includes(toolset));
  if (unknown !== undefined) throw new Error(`Unknown toolset ${quoteName(unknown)}. Choose from ${known.join(', ')}.`);
}
