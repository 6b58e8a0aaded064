import type { Effect, PageRequest } from '@strongroom/mcp-core';
import type { AuditAction, Scope } from '@strongroom/vcon-store';
import type * as z from 'zod';
import type { Usage } from '../commands/command.ts';
import type { Context } from '../context.ts';
import type { Route } from '../http/route.ts';

type Awaitable<Value> = Value | Promise<Value>;

/**
 * One thing that the server does. Its routes, tool, command and OpenAPI entries are made from this definition, so
 * they cannot disagree on scope, input or audit action.
 */
export interface Operation<Input = unknown, Result = unknown> {
  /** One line, for OpenAPI and `--help`. */
  summary: string;
  /** Without one, any valid key will do. */
  scope?: Scope;
  /** The store records what it does and refuses. What is refused before the store is reached gets this action. */
  action: AuditAction;
  /** Its refusals raise a count, rather than add a record each. */
  counted?: boolean;
  input: z.ZodObject & z.ZodType<Input>;
  run(input: Input, context: Context): Awaitable<Result>;

  routes: Route<NoInfer<Input>, NoInfer<Result>>[];
  tool?: ToolAdapter<NoInfer<Input>, NoInfer<Result>>;
  command?: CommandAdapter<NoInfer<Result>>;
}

interface ToolAdapter<Input, Result> {
  name: string;
  /** The name that people see. */
  title?: string;
  description: string;
  effect: Effect;
  idempotent?: boolean;
  /** The shape of the tool's result, apart from what every page has. The Rust server's tools have none. */
  output?: z.ZodObject;
  /** The tool's result, if it is not the operation's. */
  result?(result: Result, input: Input): unknown;
  /** In place of `result`, makes a page. The tool then takes `max_bytes`, and `cursor` if `input` has none. */
  page?(result: Result, request: Input & PageRequest): unknown;
  /** The size of a page when the caller gives none. By default, `mcp.response_bytes`. */
  pageBytes?: number;
}

interface CommandAdapter<Result> extends Usage {
  /** Turns the arguments and options, by name, into the input. By default they are the input. */
  input?(args: Record<string, string | undefined>): unknown;
  /** What to print, if it is not the result. */
  output?(result: Result): unknown;
}

/** Type-checks a definition's parts against each other, then erases the type parameters so that it fits in a list. */
export function operation<Input, Result>(definition: Operation<Input, Result>): Operation {
  return definition;
}
