import { StoreError } from '../errors.ts';
import type { Micros } from '../time.ts';

/** A position in the order of listings: first stored time descending, then uuid descending. */
export interface Position {
  first_stored_at: Micros;
  uuid: string;
}

const START: Position = { first_stored_at: Number.MAX_SAFE_INTEGER, uuid: '' };

/** Eight bytes of nanoseconds and the sixteen of the uuid, in base64url. */
export function formatCursor({ first_stored_at, uuid }: Position): string {
  const bytes = Buffer.allocUnsafe(24);
  bytes.writeBigInt64BE(BigInt(first_stored_at) * 1000n);
  bytes.write(uuid.replaceAll('-', ''), 8, 'hex');
  return bytes.toString('base64url');
}

export function parseCursor(cursor: string | undefined): Position {
  if (cursor === undefined) return START;
  if (!/^[\w-]{32}$/.test(cursor)) throw new StoreError('bad-query', 'cursor must be one that a listing returned.');
  const bytes = Buffer.from(cursor, 'base64url');
  const uuid = bytes.toString('hex', 8).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  return { first_stored_at: Number(bytes.readBigInt64BE() / 1000n), uuid };
}

export function checkLimit(limit: number, max: number): number {
  if (Number.isInteger(limit) && limit >= 1 && limit <= max) return limit;
  throw new StoreError('bad-query', `limit must be from 1 to ${max}.`);
}
