import type { CallToolResult } from '@modelcontextprotocol/server';
import { isPlainObject, isRecord } from '../values.ts';
import { text, WithContent } from './content.ts';
import { type Fence, Fencer, type Untrusted } from './fence.ts';
import { type Cursors, Page } from './page.ts';

/** A value that becomes `Value` once it is fenced. */
type Unfenced<Value> = string extends Value
  ? Value | Untrusted
  : Value extends readonly (infer Item)[]
    ? readonly Unfenced<Item>[]
    : { [Name in keyof Value]: Unfenced<Value[Name]> };

type Shapeable<Value> = Value | Page<Value> | WithContent<Value | Page<Value>>;

/** What a handler may return for the client to get `Result`. */
export type Returned<Result> = Result | Shapeable<Unfenced<Result>>;

export interface ShapeOptions {
  fence: Fence;
  cursors: Cursors;
  /** The size of a page when the caller names none. */
  pageBytes: number;
  maxPageBytes: number;
}

/** Turns what a handler returned into the result that the client gets. */
export async function shapeResult(returned: unknown, options: ShapeOptions): Promise<CallToolResult> {
  if (returned instanceof WithContent) {
    if (returned.value === undefined) return { content: [...returned.blocks] };
    const result = await shapeResult(returned.value, options);
    return { ...result, content: [...returned.blocks, ...result.content] };
  }

  const fencer = new Fencer(options.fence);
  if (returned instanceof Page) {
    const budget = Math.min(returned.maxBytes ?? options.pageBytes, options.maxPageBytes);
    return jsonResult(await returned.cut({ budget, fencer, cursors: options.cursors }));
  }
  const value = fencer.value(returned);
  const { notice } = fencer;
  return jsonResult(notice.provenance && isRecord(value) ? { ...value, ...notice } : value);
}

/** Only an object may be `structuredContent`; any other value travels as its JSON text alone. */
export function jsonResult(value: unknown): CallToolResult {
  const json = JSON.stringify(value) ?? '';
  if (!json.startsWith('{')) return { content: [text(json)] };
  // The SDK refuses an instance of a class.
  return { content: [text(json)], structuredContent: isPlainObject(value) ? value : JSON.parse(json) };
}
