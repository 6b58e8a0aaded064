import type { ClientCapabilities, LoggingLevel } from '@modelcontextprotocol/server';
import type { Question } from './question.ts';

/** The request that a handler is serving. Its guards and its handler get the same object. */
export interface Call {
  /** A UUID, which the audit event, the span and the log of a failure also carry. */
  readonly requestId: string;
  /** Aborts when the client cancels the request or goes away. */
  readonly signal: AbortSignal;
  /** What the client can be asked for. Empty if it is older than protocol 2026-07-28 and has no session. */
  readonly client: ClientCapabilities;
  /** Tells a client that asked for progress how far the work is. The message is redacted. */
  progress(done: number, total?: number, message?: string): void;
  /** Sends a redacted line to the client's log, if the client wants that level. */
  log(level: LoggingLevel, message: string): void;
  /**
   * Puts questions to the client. The handler stops here and runs again from its start once the answers are in,
   * so ask before changing anything. An answer that does not fit its question refuses the call.
   *
   * @example
   * const { city } = call.ask({ city: question.elicit({ message: 'Where to?', requestedSchema: City }) });
   */
  ask<Answers>(questions: { [Key in keyof Answers]: Question<Answers[Key]> }): Answers;
}

/** A tool call that has passed its guards. */
export interface ToolCall extends Call {
  /** The guard arguments that were set to true. Only an optional guard can be missing here. */
  readonly confirmed: ReadonlySet<string>;
  /** Whether a person, and not only the model, said yes to this call. */
  readonly approved: boolean;
  /** Adds a note for the model after the result, as a text block of its own. The result's value stays as it is. */
  note(text: string): void;
}
