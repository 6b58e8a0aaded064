import { context, propagation, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import type { CallInfo } from '../define/options.ts';
import { Refusal } from './errors.ts';
import { AnswersNeeded } from './request-call.ts';

/**
 * Runs `work` in a span that follows OpenTelemetry's conventions for MCP. The SDK's own spans are not used, since they
 * hold resource URIs and error messages. These hold only names that the server defined.
 */
export function inSpan<Result>(
  info: CallInfo,
  { traceparent, tracestate }: Record<string, unknown> = {},
  work: () => Promise<Result>,
): Promise<Result> {
  const parent = propagation.extract(context.active(), { traceparent, tracestate });
  const tracer = trace.getTracer('@strongroom/mcp-core');
  return tracer.startActiveSpan(info.method, { kind: SpanKind.SERVER }, parent, async (span) => {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof AnswersNeeded)) {
        span.setStatus({ code: SpanStatusCode.ERROR });
        span.setAttribute('error.type', error instanceof Refusal ? error.reason : info.tool ? 'tool_error' : '_OTHER');
      }
      throw error;
    } finally {
      // Named last, because a compact call has only now shown which tool it meant.
      const { method, requestId, tool, prompt } = info;
      if (tool ?? prompt) span.updateName(`${method} ${tool ?? prompt}`);
      span.setAttributes({
        'mcp.method.name': method,
        'gen_ai.operation.name': tool && 'execute_tool',
        'gen_ai.tool.name': tool,
        'gen_ai.prompt.name': prompt,
        'strongroom.request.id': requestId,
      });
      span.end();
    }
  });
}
