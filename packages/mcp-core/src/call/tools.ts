import type { CallToolResult } from '@modelcontextprotocol/server';
import type { ToolCall } from '../define/call.ts';
import type { CallInfo, ServerOptions } from '../define/options.ts';
import type { Tool } from '../define/tool.ts';
import type { Redactor } from '../redactor.ts';
import { throwIfErrorResult } from '../results/error-result.ts';
import { DEFAULT_FENCE } from '../results/fence.ts';
import { withNotes } from '../results/notes.ts';
import { applyOutputSchema } from '../results/output.ts';
import { shapeResult } from '../results/shape.ts';
import { Approvals, canAskPerson, memoryApprovalStore } from './approvals.ts';
import { parseArguments, type SentArguments } from './arguments.ts';
import type { Catalogue } from './catalogue.ts';
import type { Gate } from './gate.ts';
import { activeGuards, needsPerson, questionOf } from './guards.ts';
import type { RequestCall } from './request-call.ts';

/** Claude Code allows a result 25,000 tokens. A token is at least one byte, so a page of this size always fits. */
const DEFAULT_PAGE_BYTES = 24 * 1024;
const MAX_PAGE_BYTES = 1024 * 1024;

/** The path of a tool call inside the gate: known tool, scope, arguments, middleware, guards, handler, shaping. */
export class Tools<Context> {
  readonly #options: ServerOptions<Context>;
  readonly #catalogue: Catalogue<Context>;
  readonly #gate: Gate<Context>;
  readonly #redactor: Redactor;
  readonly #approvals: Approvals;

  constructor(options: ServerOptions<Context>, catalogue: Catalogue<Context>, gate: Gate<Context>, redactor: Redactor) {
    this.#options = options;
    this.#catalogue = catalogue;
    this.#gate = gate;
    this.#redactor = redactor;
    this.#approvals = new Approvals(options.approvalStore ?? memoryApprovalStore(), options.approvalAdvice ?? '');
  }

  call(name: string, given: SentArguments, context: Context, call: RequestCall): Promise<CallToolResult> {
    const known = this.#catalogue.has(name) ? name : undefined;
    const info: CallInfo = { method: 'tools/call', requestId: call.requestId, tool: known, arguments: given };
    return this.#gate.pass(info, context, call, async () => {
      const { tool, sent } = await this.#catalogue.resolve(name, given, context);
      info.tool = tool.name;
      info.arguments = sent;
      call.output = tool.output;
      this.#catalogue.requireScope(tool, context);
      const args = await parseArguments(tool, sent);
      return this.#gate.throughMiddleware({ ...info, arguments: args }, context, () =>
        this.#guard(tool, sent, args, context, call),
      );
    });
  }

  async #guard(tool: Tool<Context>, sent: SentArguments, args: unknown, context: Context, call: RequestCall) {
    const guards = activeGuards(tool, sent);
    const confirmed = new Set(guards.flatMap(({ argument }) => argument ?? []));
    const handle = (approved: boolean) =>
      this.#handle(tool, args, context, Object.assign(call, { confirmed, approved }));
    if (!guards.some(({ ask }) => ask)) return handle(false);

    const isUnattended = call.isClientKnown && !canAskPerson(call.client);
    const asking = this.#options.approval === 'argument' ? [] : isUnattended ? guards.filter(needsPerson) : guards;
    const subject = { caller: this.#gate.callerId(context), tool: tool.name, sent };
    return this.#approvals.run(subject, call, () => questionOf(asking, args, context, call), handle);
  }

  async #handle(tool: Tool<Context>, args: unknown, context: Context, call: Omit<ToolCall, 'note'>) {
    const { fence = DEFAULT_FENCE, cursors = 'opaque', limits, markSuccess } = this.#options;
    call.signal.throwIfAborted();
    const notes = new Set<string>();
    const note = (text: string) => void notes.add(this.#redactor.redact(text));
    const returned = await tool.run(args, context, Object.assign(call, { note }));
    throwIfErrorResult(tool, returned);

    const pageBytes = tool.pageBytes ?? DEFAULT_PAGE_BYTES;
    const maxPageBytes = limits?.pageBytes ?? MAX_PAGE_BYTES;
    const shaped = await shapeResult(returned, { fence, cursors, pageBytes, maxPageBytes });
    const checked = tool.output ? await applyOutputSchema(tool.name, tool.output, shaped) : shaped;
    const result = withNotes(checked, tool, [...notes]);
    return markSuccess ? { ...result, isError: false } : result;
  }
}
