import { jsonBytes } from '../values.ts';
import { cursorAt, type Members, offsetOf, Page, type PageOf, type PageRequest, pageMembers } from './page.ts';

export interface Rows<Row, Name, Beside> {
  /** The member of the result that holds the rows. */
  name: Name;
  rows: readonly Row[];
  /** Other members of the result. */
  beside?: Beside;
  /** For rows that your own query has already taken from the caller's cursor. Without it, `rows` is the whole list. */
  keyset?: {
    /** The cursor that resumes after this row. */
    after(row: Row, index: number): string;
    /** The `next_cursor` to give when all of `rows` fit. */
    next: string | null;
  };
  /** Learns how many rows fit, for a host that records what it shows. If it fails, so does the call. */
  beforeShowing?(count: number): Promise<void>;
}

/**
 * As many rows as fit the caller's budget, and at least one, with `truncated` and `next_cursor`.
 *
 * @example
 * run: (args, { notes }) => pageOfRows(args, { name: 'titles', rows: [...notes.keys()] })
 */
export function pageOfRows<Row, Name extends string, Beside extends Members = Record<never, never>>(
  request: PageRequest,
  { name, rows, beside, keyset, beforeShowing }: Rows<Row, Name, Beside>,
): PageOf<Record<Name, Row[]> & NoInfer<Beside>> {
  return new Page(request, async ({ budget, fencer, cursors }) => {
    const start = keyset ? 0 : offsetOf(request, rows.length, cursors);
    const others = fencer.value(beside ?? {}) as Members;
    const taken: unknown[] = [];
    /** The page that ends after `count` rows, holding `shown`. */
    const page = (count: number, shown: unknown[]) => {
      const end = start + count;
      const last = rows[end - 1];
      const truncated = last !== undefined && end < rows.length;
      const next = truncated ? (keyset?.after(last, end - 1) ?? cursorAt(end, cursors)) : (keyset?.next ?? null);
      return pageMembers({ ...others, [name]: shown }, fencer, truncated, next);
    };

    // Rows first, then the members around them, whose size depends on where the page ends.
    const bytesUpTo = [0];
    let bytes = -1;
    for (let index = start; index < rows.length && bytes < budget; index++) {
      const row = fencer.value(rows[index]);
      taken.push(row);
      bytes += jsonBytes(row) + 1;
      bytesUpTo.push(bytes);
    }
    let count = taken.length;
    while (count > 1 && (bytesUpTo[count] ?? 0) + jsonBytes(page(count, [])) > budget) count--;
    await beforeShowing?.(count);
    return page(count, taken.slice(0, count));
  });
}
