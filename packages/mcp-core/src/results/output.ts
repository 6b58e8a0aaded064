import type { CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { portableSchemaOf } from '../schema/json-schema.ts';
import { isPlainObject, memoize } from '../values.ts';
import { jsonResult } from './shape.ts';

const ISSUES_SHOWN = 5;
/** What fencing and paging add to a result. They are sent even if the schema does not name them. */
const LIBRARY_MEMBERS = ['provenance', 'truncated', 'next_cursor'];

/** The paths in its message may hold keys from the result, so a remote caller gets only the `summary`. */
export class OutputMismatch extends Error {
  readonly summary: string;

  constructor(tool: string, { issues }: z.ZodError) {
    const summary = `${tool} ran, but its result does not fit its output schema.`;
    const faults = issues
      .slice(0, ISSUES_SHOWN)
      .map(({ path, message }) => `${['result', ...path].join('.')} (${message})`);
    super(`${summary} ${faults.join('; ')}.`);
    this.summary = summary;
  }
}

/** The schema as clients check it, without zod's conversions. */
const advertisedSchemaOf = memoize((output: z.ZodType) => z.fromJSONSchema(portableSchemaOf(output) as never));

/** Checks a result against its tool's output schema, and removes the members that the schema strips. */
export async function applyOutputSchema(tool: string, output: z.ZodObject, result: CallToolResult) {
  const { content, structuredContent: value } = result;
  const { data, error } = await output.safeParseAsync(value);
  if (error) throw new OutputMismatch(tool, error);

  const sent = value as Record<string, unknown>;
  for (const name of LIBRARY_MEMBERS) data[name] ??= sent[name];
  const changes = { stripped: false, converted: false };
  const kept = keepParsedMembers(sent, data, changes);
  // `z.coerce.number()` accepts "5", which a client would reject.
  const mismatch = changes.converted && advertisedSchemaOf(output).safeParse(kept).error;
  if (mismatch) throw new OutputMismatch(tool, mismatch);
  if (!changes.stripped) return result;
  const stripped = jsonResult(kept);
  return { ...stripped, content: [...content.slice(0, -1), ...stripped.content] };
}

/** `value` without the members that `parsed` lacks. Unlike `parsed`, it keeps its order and its own leaf values. */
function keepParsedMembers(
  value: unknown,
  parsed: unknown,
  changes: { stripped: boolean; converted: boolean },
): unknown {
  if (value === parsed) return value;
  if (Array.isArray(value) && Array.isArray(parsed)) {
    return value.map((item, index) => keepParsedMembers(item, parsed[index], changes));
  }
  if (typeof value !== 'object' || value === null || !isPlainObject(parsed)) {
    changes.converted = true;
    return value;
  }
  const kept: Record<string, unknown> = { ...value };
  for (const name in kept) {
    // zod drops this name even from a record or a loose object, where it is data.
    if (name === '__proto__') continue;
    if (Object.hasOwn(parsed, name)) kept[name] = keepParsedMembers(kept[name], parsed[name], changes);
    else {
      changes.stripped = true;
      delete kept[name];
    }
  }
  return kept;
}
