import type { ColumnType, Value } from './driver.ts';

export const ARRAY_TYPES = {
  int: { name: 'bigint[]', elementOid: 20 },
  text: { name: 'text[]', elementOid: 25 },
  bytes: { name: 'bytea[]', elementOid: 17 },
} satisfies Record<ColumnType, unknown>;

const byteLength = (value: Value) => (value === null ? 0 : typeof value === 'number' ? 8 : Buffer.byteLength(value));

/**
 * A column as a one-dimensional array in PostgreSQL's binary format (`array_recv`). `pg` sends a Buffer as it is, but
 * would spell an array of Buffers in hex, doubling every body on the wire.
 */
export function binaryArray(type: ColumnType, values: Value[]): Buffer {
  const array = Buffer.allocUnsafe(values.reduce<number>((size, value) => size + 4 + byteLength(value), 20));
  let offset = 0;
  // Dimensions, whether nulls may occur, element type, length, lower bound.
  for (const word of [1, 1, ARRAY_TYPES[type].elementOid, values.length, 1]) offset = array.writeInt32BE(word, offset);
  for (const value of values) {
    const length = byteLength(value);
    offset = array.writeInt32BE(value === null ? -1 : length, offset);
    if (typeof value === 'number') array.writeBigInt64BE(BigInt(value), offset);
    else if (typeof value === 'string') array.write(value, offset);
    else if (value !== null) array.set(value, offset);
    offset += length;
  }
  return array;
}
