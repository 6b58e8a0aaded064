import type { ContentBlock } from '@modelcontextprotocol/server';
import type { Call } from './call.ts';
import type { Display } from './display.ts';
import type { Awaitable } from './tool.ts';

/** Suggests values for what has been typed so far. `others` holds the arguments that are already filled in. */
export type Completer<Context> = (
  typed: string,
  context: Context,
  others: Record<string, string>,
) => Awaitable<string[]>;

/** A ready-made message that a person picks in their client. */
export interface Prompt<Context = unknown> extends Display {
  name: string;
  description: string;
  scope?: string;
  arguments?: readonly {
    name: string;
    description: string;
    required?: boolean;
    complete?: Completer<Context>;
  }[];
  /** Each block becomes one message from the user. */
  get(args: Record<string, string>, context: Context, call: Call): Awaitable<ContentBlock[]>;
}
