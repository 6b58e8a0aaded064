import { isCallToolResult } from '@modelcontextprotocol/server';
import { PublicError } from '../call/errors.ts';
import type { Tool } from '../define/tool.ts';
import { isPlainObject } from '../values.ts';

const RESULT_MEMBERS = ['content', 'isError', 'structuredContent', '_meta'];

/**
 * A handler ported from the SDK may report a failure as `{ content, isError: true }`, which must not pass for data.
 * A tool with `provenance` is exempt: it returns what others wrote, and they must not be able to forge an error.
 */
export function throwIfErrorResult({ provenance }: Tool<never>, returned: unknown): void {
  if (provenance || !isPlainObject(returned) || returned.isError !== true) return;
  if (!isCallToolResult(returned) || !Object.keys(returned).every((name) => RESULT_MEMBERS.includes(name))) return;
  const texts = returned.content.flatMap((block) => (block.type === 'text' ? block.text : []));
  throw new PublicError(texts.join('\n') || 'The tool failed.');
}
