import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
} from '@modelcontextprotocol/server';
import type { ServerOptions } from '../define/options.ts';
import { createLogger } from '../log.ts';
import type { Redactor } from '../redactor.ts';
import { text } from '../results/content.ts';
import { OutputMismatch } from '../results/output.ts';
import { jsonResult } from '../results/shape.ts';
import { SERVER_ERROR } from '../transport/messages.ts';
import { mapLeaves, messageOf } from '../values.ts';
import { PublicError, Refusal } from './errors.ts';
import type { RequestCall } from './request-call.ts';

/** Decides what a caller learns of an error. All of it is redacted. */
export class Failures<Context> {
  readonly #options: ServerOptions<Context>;
  readonly #redactor: Redactor;

  constructor(options: ServerOptions<Context>, redactor: Redactor) {
    this.#options = options;
    this.#redactor = redactor;
  }

  /** The error result of a tool call. Throws where the host answers refusals as JSON-RPC errors. */
  async toResult(error: unknown, context: Context, call: RequestCall): Promise<CallToolResult> {
    if (error instanceof Refusal && this.#options.refusalError) throw this.toProtocolError(error, context, call);
    const described = this.#describe(error, context, call);
    if (typeof described === 'string') return { content: [text(described)], isError: true };
    // Some clients check `structuredContent` against the output schema even on an error.
    const { content, structuredContent } = jsonResult(described);
    const fits = !call.output || (await call.output.safeParseAsync(structuredContent)).success;
    return fits ? { content, structuredContent, isError: true } : { content, isError: true };
  }

  /** The SDK sends a thrown error's `message` and `data` as they are, so only errors made here may reach it. */
  toProtocolError(error: unknown, context: Context, call: RequestCall): ProtocolError {
    if (error instanceof Refusal) {
      const { code, message, data } = this.#options.refusalError?.(error) ?? {
        code: error.reason === 'invalid-arguments' ? ProtocolErrorCode.InvalidParams : SERVER_ERROR,
        message: this.#refusalMessage(error, call),
      };
      return new ProtocolError(code, message, data);
    }
    if (error instanceof (call.isRemote ? ResourceNotFoundError : ProtocolError)) {
      return new ProtocolError(error.code, this.#redactor.redact(error.message), this.#redact(error.data));
    }
    const described = this.#describe(error, context, call);
    return typeof described === 'string'
      ? new ProtocolError(ProtocolErrorCode.InternalError, described)
      : new ProtocolError(ProtocolErrorCode.InternalError, 'The request failed.', described);
  }

  /** Logs an error that a remote caller may not see, and gives the message to send in its place. */
  conceal(error: unknown, requestId: string): string {
    const log = createLogger(this.#options.name, { redactor: this.#redactor });
    log.error('request failed', {
      request_id: requestId,
      error: (error instanceof Error && error.stack) || `${error}`,
    });
    return `The request failed on the server. Its operator can find the cause under the request id ${requestId}.`;
  }

  #describe(error: unknown, context: Context, call: RequestCall): unknown {
    if (error instanceof Refusal) return this.#refusalMessage(error, call);
    const described = this.#options.describeError?.(error, context);
    if (described !== undefined) return this.#redact(described);
    if (error instanceof PublicError || !call.isRemote) return this.#redactor.redact(messageOf(error));
    if (call.signal.aborted) return 'The request was cancelled.';
    const concealed = this.conceal(error, call.requestId);
    return error instanceof OutputMismatch ? `${error.summary} ${concealed}` : concealed;
  }

  /** A broken audit hook refuses every call, so the operator must learn why. */
  #refusalMessage({ reason, message, cause }: Refusal, call: RequestCall): string {
    if (reason === 'audit-failed') this.conceal(cause, call.requestId);
    return this.#redactor.redact(message);
  }

  #redact(value: unknown): unknown {
    const plain: unknown = typeof value === 'object' ? JSON.parse(JSON.stringify(value)) : value;
    return mapLeaves(plain, (leaf) => (typeof leaf === 'string' ? this.#redactor.redact(leaf) : leaf));
  }
}
