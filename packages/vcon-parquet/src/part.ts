import type { MetadataLevel } from '@strongroom/vcon-store';
import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { type Row, schemaOf } from './columns.ts';

const MiB = 2 ** 20;
const FILE_BYTES = 128 * MiB;
const GROUP_BYTES = 8 * MiB;
const FIXED_CELL_BYTES = 8;

const sizeOf = (row: Row) =>
  row.reduce<number>(
    (sum, cell) =>
      sum + FIXED_CELL_BYTES + (typeof cell === 'string' || Buffer.isBuffer(cell) ? Buffer.byteLength(cell) : 0),
    0,
  );

/** One Parquet file, built in memory so that it is published whole and a failed upload can be repeated. */
export class Part {
  rows = 0;
  readonly #columns: SchemaElement[];
  readonly #bytes = new ByteWriter();
  readonly #writer: ParquetWriter;
  #group: Row[] = [];
  #groupBytes = 0;

  constructor(level: MetadataLevel) {
    this.#columns = schemaOf(level);
    this.#writer = new ParquetWriter({
      writer: this.#bytes,
      schema: [{ name: 'schema', num_children: this.#columns.length }, ...this.#columns],
      codec: 'UNCOMPRESSED',
      kvMetadata: [
        { key: 'vcon-server.schema', value: '1' },
        { key: 'vcon-server.metadata', value: level },
      ],
    });
  }

  hasRoomFor(row: Row): boolean {
    return this.#bytes.offset + this.#groupBytes + sizeOf(row) <= FILE_BYTES;
  }

  async add(row: Row): Promise<void> {
    this.rows += 1;
    this.#group.push(row);
    this.#groupBytes += sizeOf(row);
    if (this.#groupBytes >= GROUP_BYTES) await this.#writeGroup();
  }

  async finish(): Promise<Uint8Array> {
    await this.#writeGroup();
    await this.#writer.finish();
    return this.#bytes.getBytes();
  }

  async #writeGroup(): Promise<void> {
    const rows = this.#group;
    this.#group = [];
    this.#groupBytes = 0;
    const columnData = this.#columns.map(({ name }, index) => ({
      name,
      data: rows.map((row) => row[index]),
      encoding: 'PLAIN' as const,
      statistics: name !== 'sealed',
    }));
    await this.#writer.write({ columnData, rowGroupSize: rows.length });
  }
}
