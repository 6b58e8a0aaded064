import type { ClientCapabilities, InputRequest, inputResponse } from '@modelcontextprotocol/server';

/** What the client answered to one question. */
export type Answer = Exclude<ReturnType<typeof inputResponse>, { kind: 'missing' }>;

/** The request that a handler is serving. Its guards and its handler get the same object. */
export interface Call {
  /** Aborts when the client cancels the request or goes away. */
  readonly signal: AbortSignal;
  /** What the client can be asked for. Empty for HTTP clients older than protocol 2026-07-28. */
  readonly client: ClientCapabilities;
  /** Tells a client that asked for progress how far the work is. HTTP answers are plain JSON, so they carry none. */
  progress(done: number, total?: number, message?: string): void;
  /**
   * Puts questions to the client. The handler stops here and runs again from its start once the answers are in,
   * so ask before changing anything.
   *
   * @example
   * const { city } = call.ask({ city: question.elicit({ message: 'Where to?', requestedSchema: City }) });
   */
  ask<Key extends string>(questions: Record<Key, InputRequest>): Record<Key, Answer>;
}

/** A tool call that has passed its guards. */
export interface ToolCall extends Call {
  /** The guard arguments that were set to true. Only an optional guard can be missing here. */
  readonly confirmed: ReadonlySet<string>;
  /** Whether a person, and not only the model, said yes to this call. */
  readonly approved: boolean;
  /** Adds a remark for the model after the result, as a text block of its own. The result's value stays as it is. */
  note(remark: string): void;
}
