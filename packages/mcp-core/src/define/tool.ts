import type { z } from 'zod';
import type { Returned } from '../results/shape.ts';
import type { Call, ToolCall } from './call.ts';
import type { Display } from './display.ts';

export type Awaitable<Value> = Value | Promise<Value>;

/**
 * What a tool does to the world. It decides the hints, read-only mode and which compact call reaches the tool.
 * A `disclose` tool changes nothing but shows a secret. Read-only mode keeps it, yet it is not hinted as read-only,
 * since clients run such tools without asking.
 */
export type Effect = 'read' | 'disclose' | 'write' | 'destructive';

/** What must hold before a tool runs: a boolean argument, a person's yes, or both. */
export type Guard<Context = unknown, Args = unknown> = GuardQuestion<Context, Args> &
  (GuardArgument | { argument?: undefined });

interface GuardArgument {
  /** It must be true. It is added to the advertised schema for you. */
  argument: string;
  /** What the caller agrees to by setting the argument. */
  description: string;
  /** The tool also runs without the argument, and learns from `call.confirmed` whether it was set. */
  optional?: boolean;
}

interface GuardQuestion<Context, Args> {
  /**
   * A model can set an argument by itself. Return a question, and a person must also say yes; only `undefined` skips
   * it. The answer holds for that wording only, so the same call should yield the same words.
   */
  ask?(args: Args, context: Context, call: Call): Awaitable<string | undefined>;
  /**
   * Whether the tool runs unasked for a client that says it cannot ask its user. By default it does only if the guard
   * has an argument.
   */
  allowUnattended?: boolean;
}

export interface Tool<Context = unknown, Args = unknown, Result = unknown> extends Display {
  name: string;
  /** What the tool does, and when a model should pick it. */
  description: string;
  effect: Effect;
  /** Whether repeating the call changes nothing more. By default only reads are. */
  idempotent?: boolean;
  /** Whether the tool reaches beyond the server's own data, such as to the internet. */
  openWorld?: boolean;
  /** The scope that a caller must hold to see and call the tool. */
  scope?: string;
  /** The group that `toolsets` picks the tool by. */
  toolset?: string;
  /** Other words that people use for this job. Only the compact search reads them. */
  keywords?: string;
  guard?: Guard<Context, NoInfer<Args>> | readonly Guard<Context, NoInfer<Args>>[];
  /** An object schema. Members that it does not name are refused. */
  input?: z.ZodObject & z.ZodType<Args>;
  /** A result that does not fit this, once paged and fenced, fails the call. Members that zod strips are not sent. */
  output?: z.ZodObject & z.ZodType<unknown, Result>;
  /**
   * Says after each result that someone else may have written its text, where `untrusted()` cannot fence it because
   * the shape is fixed. `member` adds that to `structuredContent` too. Use `block` where a further member would be
   * taken for data, as in a map or a signed document.
   */
  provenance?: 'member' | 'block';
  /** The size of a page when the caller gives no `max_bytes`. 24 KiB by default. */
  pageBytes?: number;
  /** Returns a JSON value, a page or `withContent(…)`. What it throws becomes a redacted error result. */
  run(args: Args, context: Context, call: ToolCall): Awaitable<Returned<NoInfer<Result>>>;
}

/**
 * Makes the function that defines tools whose handlers receive `Context`.
 *
 * @example
 * const tool = toolsFor<{ notes: Map<string, string> }>();
 * const readNote = tool({
 *   name: 'note_read',
 *   description: 'Reads the note with this title.',
 *   effect: 'read',
 *   input: z.object({ title: z.string().describe('The title of the note.') }),
 *   run: ({ title }, { notes }) => notes.get(title) ?? null,
 * });
 */
export function toolsFor<Context = unknown>() {
  return <Args = Record<string, never>, const Result = unknown>(tool: Tool<Context, Args, Result>): Tool<Context> =>
    tool;
}

export const guardsOf = <Context>({ guard = [] }: Tool<Context>): Guard<Context>[] => [guard].flat();

export const guardArgumentsOf = <Context>(tool: Tool<Context>) =>
  guardsOf(tool).filter((guard): guard is GuardArgument => guard.argument !== undefined);

export const changesNothing = ({ effect }: Tool<never>) => effect === 'read' || effect === 'disclose';
