import type { Refusal } from '../call/errors.ts';
import type { Redactor } from '../redactor.ts';
import type { Fence } from '../results/fence.ts';
import type { Cursors } from '../results/page.ts';
import type { Display } from './display.ts';
import type { Prompt } from './prompt.ts';
import type { Resource } from './resource.ts';
import type { Awaitable, Tool } from './tool.ts';

export interface Caller {
  /** What the rate limit counts by, and whom approvals and sessions belong to. */
  id: string;
  scopes: readonly string[];
  /** Scopes that the caller can get by asking its user. What needs one of them is listed, though not yet callable. */
  stepUpScopes?: readonly string[];
}

/** A request that runs the host's code. */
export interface CallInfo {
  method: 'tools/call' | 'resources/read' | 'resources/subscribe' | 'prompts/get' | 'completion/complete';
  requestId: string;
  /** The name of the tool or prompt, if the server has it. */
  tool?: string | undefined;
  prompt?: string | undefined;
  /** They may hold secrets. A read has `{ uri }`, and a subscription `{ uris }`. */
  arguments: Record<string, unknown>;
}

/**
 * One request, with its arguments as they were sent. It has at most one of `refusal` and `error`. A call that pauses
 * for a question has the refusal `input-required`, and a further event if it resumes.
 */
export interface AuditEvent extends CallInfo {
  durationMs: number;
  refusal?: Refusal;
  error?: unknown;
}

/**
 * Wraps a request, as for a transaction or a policy. It returns what `next` resolves to, or throws. For a tool it runs
 * after the scope and the arguments are checked, with the arguments that the handler gets, and before any guard.
 * When the call pauses for a question, `next` rejects with a `Refusal` whose reason is `input-required`.
 */
export type Middleware<Context = unknown> = <Result>(
  info: Readonly<CallInfo>,
  context: Context,
  next: () => Promise<Result>,
) => Promise<Result>;

/** Remembers the questions that wait for a person's answer. */
export interface ApprovalStore {
  add(key: string, lifetimeMs: number): Awaitable<void>;
  /** Removes the key, and says whether it was there and in time. Of two calls at once, only one may get true. */
  take(key: string): Awaitable<boolean>;
}

export interface ServerOptions<Context> extends Omit<Display, '_meta'> {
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
  /** `argument` skips every guard's question, also where the guard has no argument. The default is `person`. */
  approval?: 'person' | 'argument';
  /** How to go on with a client that fails to ask. It ends that refusal's message. */
  approvalAdvice?: string;
  /** This process's memory by default. Servers behind one address must share one. */
  approvalStore?: ApprovalStore;

  /** Who is calling. Without it, nobody holds any scope and all calls count as one caller's. HTTP sessions need it. */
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
  /** Runs after every call and before its answer. If it throws, the caller gets `audit-failed` and no content. */
  audit?(event: AuditEvent, context: Context): Awaitable<void>;
  /** Outermost first. */
  middleware?: readonly Middleware<Context>[];
  /** Records a span for every call through `@opentelemetry/api`. No span holds arguments, content or messages. */
  openTelemetry?: boolean;

  /** Answers refusals as JSON-RPC errors. By default they are error results, which a model can read and act on. */
  refusalError?(refusal: Refusal): { code: number; message: string; data?: unknown };
  /**
   * What the caller learns of a failure: a message, or an object for `structuredContent`. By default, and where this
   * gives undefined, it is the error's message; over HTTP, only that of a `PublicError`.
   */
  describeError?(error: unknown, context: Context): string | object | undefined;
  /** Writes `isError: false` into successful results, for clients that expect the member. */
  markSuccess?: boolean;
  fence?: Fence;
  /** `decimal` writes a page's cursor as its offset, for an API that has promised so. The default is `opaque`. */
  cursors?: Cursors;
  /** Applied to every error. Pass your own to add the secrets that you hold. */
  redactor?: Redactor;
  /** Signs the answers that a client carries between rounds of `call.ask`. Servers behind one address must share it. */
  stateKey?: Uint8Array;
}
