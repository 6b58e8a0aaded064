import type { Refusal } from '../call/refusal.ts';
import type { Redactor } from '../redactor.ts';
import type { Fence } from '../results/fence.ts';
import type { Prompt } from './prompt.ts';
import type { Resource } from './resource.ts';
import type { Awaitable, Tool } from './tool.ts';

export interface Caller {
  /** What the rate limit counts by. */
  id: string;
  scopes: readonly string[];
}

/** One finished tool call. It has at most one of `refusal` and `error`. */
export interface AuditEvent {
  /** The tool's name, or undefined if the server has no such tool. */
  tool: string | undefined;
  /** As the client sent them, unchecked. They may hold secrets. */
  arguments: Record<string, unknown>;
  refusal?: Refusal;
  error?: unknown;
}

/** Remembers the questions that wait for a person's answer. */
export interface ApprovalStore {
  add(key: string, lifetimeMs: number): Awaitable<void>;
  /** Removes the key, and says whether it was there and in time. Of two calls at once, only one may get true. */
  take(key: string): Awaitable<boolean>;
}

export interface ServerOptions<Context> {
  name: string;
  version: string;
  /** What a model should know before it picks a tool. */
  instructions?: string;
  /** Listed in this order. */
  tools: readonly Tool<Context>[];
  /** Tried in this order. */
  resources?: readonly Resource<Context>[];
  prompts?: readonly Prompt<Context>[];

  /** Leaves out every tool whose effect is `write` or `destructive`. */
  readOnly?: boolean;
  /** The toolsets to offer; all of them by default. `compact` offers a search and two calls that reach every tool. */
  toolsets?: readonly string[] | undefined;
  /** `argument` makes a guard's argument enough, even where a person could be asked. The default is `person`. */
  approval?: 'person' | 'argument';
  /** How to go on with a client that fails to ask. It ends that refusal's message. */
  approvalAdvice?: string;
  /** This process's memory by default. Servers behind one address must share one. */
  approvalStore?: ApprovalStore;

  /** Who is calling. Without it, nobody holds any scope and all calls count as one caller's. */
  caller?(context: Context): Caller;
  limits?: {
    /** Per caller. Unlimited by default. */
    callsPerSecond?: number;
    /** Over all callers. Unlimited by default. */
    concurrent?: number;
    /** The largest page. 1 MiB by default. */
    pageBytes?: number;
    /** The clock of the rate limit, in milliseconds. */
    now?(): number;
  };
  /** Runs after every tool call and before its answer. If it throws, the caller gets `audit-failed` and no content. */
  audit?(event: AuditEvent, context: Context): Awaitable<void>;

  /** Answers refusals as JSON-RPC errors. By default they are error results, which a model can read and act on. */
  refusalError?(refusal: Refusal): { code: number; message: string; data?: unknown };
  /** What the caller learns of a failure: a message, or an object for `structuredContent`. By default, its message. */
  describeError?(error: unknown, context: Context): string | object;
  /** Writes `isError: false` into successful results, for clients that expect the member. */
  markSuccess?: boolean;
  fence?: Fence;
  /** Applied to every error. Pass your own to add the secrets that you hold. */
  redactor?: Redactor;
  /** Signs the answers that a client carries between rounds of `call.ask`. Servers behind one address must share it. */
  stateKey?: Uint8Array;
}
