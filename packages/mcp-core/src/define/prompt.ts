import type { ContentBlock } from '@modelcontextprotocol/server';
import type { Call } from './call.ts';
import type { Awaitable } from './tool.ts';

/** A ready-made message that a person picks in their client. */
export interface Prompt<Context = unknown> {
  name: string;
  description: string;
  scope?: string;
  arguments?: readonly {
    name: string;
    description: string;
    required?: boolean;
    /** Suggests values for what has been typed so far. */
    complete?(typed: string, context: Context): Awaitable<string[]>;
  }[];
  /** Each block becomes one message from the user. */
  get(args: Record<string, string>, context: Context, call: Call): Awaitable<ContentBlock[]>;
}
