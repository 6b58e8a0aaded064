import { type CallToolResult, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { ToolCall } from '../define/call.ts';
import type { AuditEvent, ServerOptions } from '../define/options.ts';
import type { Tool } from '../define/tool.ts';
import { Redactor } from '../redactor.ts';
import { text } from '../results/content.ts';
import { DEFAULT_FENCE } from '../results/fence.ts';
import { withRemarks } from '../results/remarks.ts';
import { jsonResult, shapeResult } from '../results/shape.ts';
import { mapLeaves, messageOf } from '../values.ts';
import { Approvals, canAskPerson, memoryApprovalStore } from './approvals.ts';
import { parseArguments, type SentArguments } from './arguments.ts';
import { Catalogue } from './catalogue.ts';
import { activeGuards, questionOf } from './guards.ts';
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
  readonly #approvals: Approvals;
  readonly #rate: RateLimiter | undefined;

  constructor(options: ServerOptions<Context>) {
    const { callsPerSecond, concurrent = Infinity, now = () => performance.now() } = options.limits ?? {};
    this.#options = options;
    this.#rate = callsPerSecond === undefined ? undefined : new RateLimiter(callsPerSecond, now);
    this.#approvals = new Approvals(options.approvalStore ?? memoryApprovalStore(), options.approvalAdvice ?? '');
    this.capacity = new Capacity(concurrent);
    this.catalogue = new Catalogue(options);
    this.redactor = options.redactor ?? new Redactor();
  }

  async call(name: string, sent: SentArguments, context: Context, call: RequestCall): Promise<CallToolResult> {
    const event: AuditEvent = { tool: this.catalogue.has(name) ? name : undefined, arguments: sent };
    let tool: Tool<Context> | undefined;
    let result: CallToolResult | undefined;
    try {
      this.#rate?.admit(this.#callerId(context));
      result = await this.capacity.hold(() => {
        const resolved = this.catalogue.resolve(name, sent, context);
        tool = resolved.tool;
        event.tool = tool.name;
        event.arguments = resolved.sent;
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

  async #run(tool: Tool<Context>, sent: SentArguments, context: Context, call: RequestCall): Promise<CallToolResult> {
    if (!this.catalogue.permits(tool, context)) {
      throw new Refusal('forbidden', `${tool.name} needs the ${tool.scope} scope.`);
    }
    const args = parseArguments(tool, sent);
    const guards = activeGuards(tool, sent);
    const confirmed = new Set(guards.flatMap(({ argument }) => argument ?? []));
    const handle = (approved: boolean) =>
      this.#handle(tool, args, context, Object.assign(call, { confirmed, approved }));
    if (!guards.some(({ ask }) => ask)) return handle(false);

    const asks = this.#options.approval !== 'argument' && canAskPerson(call.client);
    const subject = { caller: this.#callerId(context), tool: tool.name, sent };
    return this.#approvals.run(subject, call, () => questionOf(asks ? guards : [], args, context, call), handle);
  }

  async #handle(tool: Tool<Context>, args: unknown, context: Context, call: Omit<ToolCall, 'note'>) {
    const { fence = DEFAULT_FENCE, limits } = this.#options;
    call.signal.throwIfAborted();
    const notes = new Set<string>();
    const note = (remark: string) => void notes.add(this.redactor.redact(remark));
    const returned = await tool.run(args, context, Object.assign(call, { note }));

    const maxPageBytes = limits?.pageBytes ?? DEFAULT_PAGE_BYTES;
    const result = await shapeResult(returned, { fence, maxPageBytes, pageBytes: tool.pageBytes ?? maxPageBytes });
    return withRemarks(result, tool, [...notes]);
  }

  #callerId(context: Context): string {
    return this.#options.caller?.(context).id ?? '';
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
