import { type CallToolResult, isCallToolResult } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import { PublicError } from '../call/errors.ts';
import type { Tool } from '../define/tool.ts';
import { isPlainObject } from '../values.ts';

const RESULT_MEMBERS = ['content', 'isError', 'structuredContent', '_meta'];
const ISSUES_SHOWN = 5;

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

/** The message names no value, and warns that the tool's work was done. */
export async function checkOutput(tool: string, output: z.ZodType, { structuredContent }: CallToolResult) {
  const { error } = await output.safeParseAsync(structuredContent);
  if (!error) return;
  const faults = error.issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => `${['result', ...path].join('.')}: ${message}`);
  throw new PublicError(`${tool} ran, but its result does not fit its output schema. ${faults.join('; ')}.`);
}
