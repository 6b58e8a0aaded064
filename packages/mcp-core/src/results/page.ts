import { z } from 'zod';
import { Refusal } from '../call/refusal.ts';
import type { Awaitable } from '../define/tool.ts';
import type { Fencer } from './fence.ts';

/** The arguments of a paged tool, to spread into its input. */
export const pageArguments = {
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, 'expected the next_cursor of an earlier page')
    .optional()
    .describe('The next_cursor of the page before. Leave it out for the first page.'),
  max_bytes: z.int().min(0).optional().describe('The most bytes of JSON that this page may take.'),
};

export interface PageRequest {
  cursor?: string | null | undefined;
  max_bytes?: number | null | undefined;
}

export type Members = Record<string, unknown>;

/** A result that is cut to the caller's byte budget when it is shaped. */
export class Page {
  readonly maxBytes: number | undefined;
  readonly cut: (budget: number, fencer: Fencer) => Awaitable<Members>;

  constructor({ max_bytes }: PageRequest, cut: Page['cut']) {
    this.maxBytes = max_bytes || undefined;
    this.cut = cut;
  }
}

/** The members that every page has, around the page's own. */
export function pageMembers(own: Members, fencer: Fencer, truncated: boolean, next: string | null): Members {
  const members = Object.entries({ ...own, ...fencer.notice, truncated, next_cursor: next });
  return Object.fromEntries(members.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The position that a cursor names among `length` rows or bytes. */
export function offsetOf({ cursor }: PageRequest, length: number): number {
  const offset = Number(cursor ?? 0);
  if (!Number.isInteger(offset) || offset < 0 || offset > length) throw badCursor('is past the end');
  return offset;
}

export const badCursor = (fault: string) =>
  new Refusal('invalid-arguments', `Argument "cursor" ${fault}. Pass the next_cursor of an earlier page.`);
