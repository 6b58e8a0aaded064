import { z } from 'zod';
import { Refusal } from '../call/errors.ts';
import type { Awaitable } from '../define/tool.ts';
import type { Fencer } from './fence.ts';

/** The arguments of a paged tool, to spread into its input. */
export const pageArguments = {
  cursor: z.string().min(1).optional().describe('The next_cursor of the page before. Leave it out for the first page.'),
  max_bytes: z.int().min(0).optional().describe('The most bytes of JSON that this page may take.'),
};

/** The members that every page has, to spread into its tool's output. */
export const pageResult = {
  truncated: z.boolean().describe('Whether the page was cut short to fit its size.'),
  next_cursor: z.string().nullable().describe('The cursor of the next page, or null on the last.'),
};

export interface PageRequest {
  cursor?: string | null | undefined;
  max_bytes?: number | null | undefined;
}

export type Members = Record<string, unknown>;
export type PageOf<Own> = Page<Own & { truncated: boolean; next_cursor: string | null }>;

/** How a cursor encodes an offset. Opaque is the default, because models do arithmetic on numeric cursors. */
export type Cursors = 'opaque' | 'decimal';

/** What `cut` needs to build a page. */
export interface PageOptions {
  budget: number;
  fencer: Fencer;
  cursors: Cursors;
}

/**
 * A result that is cut to the caller's byte budget when it is shaped. Make one only where neither `pageOfRows` nor
 * `pageOfText` will do: its `cut` must fence the page itself, and add `fencer.notice`, `truncated` and `next_cursor`.
 */
export class Page<Value = unknown> {
  readonly maxBytes: number | undefined;
  readonly cut: (options: PageOptions) => Awaitable<Members>;
  /** Only a type, by which the compiler holds the page to its tool's `output`. */
  declare readonly value: Value;

  constructor({ max_bytes }: PageRequest, cut: Page['cut']) {
    this.maxBytes = max_bytes || undefined;
    this.cut = cut;
  }
}

/** Adds the members that every page has to the page's own, and sorts them by name. */
export function pageMembers(own: Members, fencer: Fencer, truncated: boolean, next: string | null): Members {
  const members = Object.entries({ ...own, ...fencer.notice, truncated, next_cursor: next });
  return Object.fromEntries(members.sort(([a], [b]) => (a < b ? -1 : 1)));
}

export const cursorAt = (offset: number, cursors: Cursors) =>
  cursors === 'decimal' ? String(offset) : Buffer.from(`at:${offset}`).toString('base64url');

/** The position that a cursor names among `length` rows or bytes. */
export function offsetOf({ cursor }: PageRequest, length: number, cursors: Cursors): number {
  if (!cursor) return 0;
  const digits = cursors === 'decimal' ? cursor : /^at:(.*)/.exec(Buffer.from(cursor, 'base64url').toString())?.[1];
  if (!digits || !/^\d+$/.test(digits)) throw badCursor('is not a cursor of this tool');
  if (Number(digits) > length) throw badCursor('is past the end');
  return Number(digits);
}

export const badCursor = (fault: string) =>
  new Refusal('invalid-arguments', `Argument "cursor" ${fault}. Pass the next_cursor of an earlier page.`);
