import { type CallToolResult, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { AuditEvent, ServerOptions } from '../define/options.ts';
import type { Tool } from '../define/tool.ts';
import { Redactor } from '../redactor.ts';
import { text } from '../results/content.ts';
import { DEFAULT_FENCE } from '../results/fence.ts';
import { jsonResult, shapeResult } from '../results/shape.ts';
import { mapLeaves, messageOf } from '../values.ts';
import { parseArguments, type SentArguments } from './arguments.ts';
import { Catalogue } from './catalogue.ts';
import { canAskPerson, confirmedGuards, heedRefusal, requireApproval } from './guards.ts';
import { Capacity, RateLimiter } from './limiter.ts';
import { Refusal } from './refusal.ts';
import { AnswersNeeded, type RequestCall } from './request-call.ts';

const DEFAULT_PAGE_BYTES = 1024 * 1024;

/** The one path of every tool call: rate, capacity, known tool, scope, arguments, guard, handler, shaping, audit. */
export class CallPath<Context> {
  readonly catalogue: Catalogue<Context>;
  readonly capacity: Capacity;
  readonly redactor: Redactor;
  readonly #options: ServerOptions<Context>;
  readonly #rate: RateLimiter | undefined;

  constructor(options: ServerOptions<Context>) {
    const { callsPerSecond, concurrent = Infinity, now = () => performance.now() } = options.limits ?? {};
    this.#options = options;
    this.#rate = callsPerSecond === undefined ? undefined : new RateLimiter(callsPerSecond, now);
    this.capacity = new Capacity(concurrent);
    this.catalogue = new Catalogue(options);
    this.redactor = options.redactor ?? new Redactor();
  }

  async call(name: string, sent: SentArguments, context: Context, call: RequestCall): Promise<CallToolResult> {
    const event: AuditEvent = { tool: this.catalogue.has(name) ? name : undefined };
    let tool: Tool<Context> | undefined;
    let result: CallToolResult | undefined;
    try {
      this.#rate?.admit(this.#options.caller?.(context).id ?? '');
      result = await this.capacity.hold(() => {
        const resolved = this.catalogue.resolve(name, sent, context);
        tool = resolved.tool;
        event.tool = tool.name;
        return this.#run(tool, resolved.sent, context, call);
      });
    } catch (error) {
      if (error instanceof AnswersNeeded) throw error;
      if (error instanceof Refusal) event.refusal = error;
      else event.error = error;
    }

    try {
      await this.#options.audit?.(event, context);
    } catch (cause) {
      return this.#refuse(new Refusal('audit-failed', 'The call could not be recorded in the audit log.', { cause }));
    }
    if (result) return this.#options.markSuccess ? { ...result, isError: false } : result;
    return event.refusal ? this.#refuse(event.refusal) : this.#fail(event.error, tool, context);
  }

  /** The SDK sends a thrown error's `message` and `data` as they are, so only errors made here may reach it. */
  onTheWire(error: unknown, context: Context): ProtocolError {
    if (error instanceof ProtocolError) {
      return new ProtocolError(error.code, this.redactor.redact(error.message), this.#redact(error.data));
    }
    const described = this.#describe(error, context);
    return typeof described === 'string'
      ? new ProtocolError(ProtocolErrorCode.InternalError, described)
      : new ProtocolError(ProtocolErrorCode.InternalError, 'The request failed.', described);
  }

  /** What the caller may learn of a failure, redacted. */
  #describe(error: unknown, context: Context): unknown {
    return this.#redact(this.#options.describeError?.(error, context) ?? messageOf(error));
  }

  async #run(
    tool: Tool<Context>,
    sent: SentArguments,
    context: Context,
    { newAnswers, ...call }: RequestCall,
  ): Promise<CallToolResult> {
    const { approval = 'person', fence = DEFAULT_FENCE, limits } = this.#options;
    if (!this.catalogue.permits(tool, context)) {
      throw new Refusal('forbidden', `${tool.name} needs the ${tool.scope} scope.`);
    }
    const args = parseArguments(tool, sent);
    const guards = confirmedGuards(tool, sent);
    heedRefusal(tool.name, newAnswers());

    const questions: string[] = [];
    if (approval === 'person' && canAskPerson(call.client)) {
      for (const guard of guards) {
        const question = await guard.ask?.(args, context, call);
        if (question) questions.push(question);
      }
    }
    const approved = questions.length > 0;
    if (approved) requireApproval(questions.join('\n\n'), { tool: tool.name, sent }, call);

    call.signal.throwIfAborted();
    const confirmed = new Set(guards.map(({ argument }) => argument));
    const notes = new Set<string>();
    const note = (remark: string) => void notes.add(this.redactor.redact(remark));
    const returned = await tool.run(args, context, Object.assign(call, { confirmed, approved, note }));

    const maxPageBytes = limits?.pageBytes ?? DEFAULT_PAGE_BYTES;
    const result = await shapeResult(returned, { fence, maxPageBytes, pageBytes: tool.pageBytes ?? maxPageBytes });
    for (const remark of notes) result.content.push(text(remark));
    return result;
  }

  #refuse(refusal: Refusal): CallToolResult {
    const error = this.#options.refusalError?.(refusal);
    if (error) throw new ProtocolError(error.code, error.message, error.data);
    return { content: [text(this.redactor.redact(refusal.message))], isError: true };
  }

  #fail(error: unknown, tool: Tool<Context> | undefined, context: Context): CallToolResult {
    const described = this.#describe(error, context);
    if (typeof described === 'string') return { content: [text(described)], isError: true };
    // Some clients check `structuredContent` against the output schema even on an error.
    const { content, structuredContent } = jsonResult(described);
    return tool?.output ? { content, isError: true } : { content, structuredContent, isError: true };
  }

  #redact(value: unknown): unknown {
    const plain: unknown = typeof value === 'object' ? JSON.parse(JSON.stringify(value)) : value;
    return mapLeaves(plain, (leaf) => (typeof leaf === 'string' ? this.redactor.redact(leaf) : leaf));
  }
}
