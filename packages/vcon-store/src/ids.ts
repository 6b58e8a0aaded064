import { randomBytes } from 'node:crypto';

const POOL_BYTES = 8192;
let pool = Buffer.alloc(0);

/** Random bytes drawn in bulk, because a call to the generator costs more than sealing a key. */
export function random(length: number): Buffer {
  if (pool.length < length) pool = randomBytes(POOL_BYTES);
  const bytes = pool.subarray(0, length);
  pool = pool.subarray(length);
  return bytes;
}

/** A tenant id or a version id. */
export const newId = () => random(16).toString('hex');
export const isId = (text: string) => /^[0-9a-f]{32}$/.test(text);
export const isKeyId = (text: string) => /^[0-9a-f]{16}$/.test(text);

/** The server is kept as a tenant of its own: its log is the admin log, and its keys are the operators'. */
export const SERVER = '0'.repeat(32);

/** Rows name their tenant by the first 48 bits of its id, which no two tenants share. */
export const tenantNumber = (id: string) => (isId(id) ? Number.parseInt(id.slice(0, 12), 16) : -1);
