import type { VconForm, VconInput } from '@strongroom/vcon';
import { describeTenant, type TenantInfo } from '../admin/tenants.ts';
import { record } from '../audit/record.ts';
import type { TenantContext } from '../context.ts';
import { damaged } from '../crypto/seal.ts';
import type { Tenant } from '../crypto/tenant.ts';
import type { Sql } from '../db/driver.ts';
import { unpackExtents } from '../objects/objects.ts';
import { partsOfVersion, readPartRow, type Storage } from '../objects/parts.ts';
import { pacedSql } from '../scheduler.ts';
import { formatTime, type Micros, parseRange, type TimeRange } from '../time.ts';
import { openContent } from '../vcons/body.ts';
import { sealedChunks } from '../vcons/chunked-body.ts';
import { BODY_COLUMNS, type BodyRow, WITH_KEY } from '../vcons/version.ts';
import { BODIES_PER_QUERY, versionsAfter } from '../vcons/walk.ts';
import { whileFrozen } from './frozen.ts';

export interface KeptVersion {
  uuid: string;
  version: string;
  stored_at: string;
  storedAtNanoseconds: bigint;
  /** Whether it is the current version of a live vCon. */
  current: boolean;
  form: VconForm;
  gzip: boolean;
  /** Of the bytes as they were received. */
  size: number;
  /** Those bytes. Throws `damaged` for this version alone. */
  bytes(): Promise<Buffer>;
  /** What `openVcon` needs of them, which leaves out large media. */
  parserInput(): Promise<VconInput>;
  /** The ciphertext: its sealed chunks end to end, after its sealed manifest if it has one. */
  sealed(): Promise<Buffer>;
}

export interface TenantSnapshot {
  tenant: TenantInfo;
  /** How many versions there are in the range. */
  count: number;
  /** By store time, then version id. */
  versions: AsyncIterable<KeptVersion>;
}

type Position = Pick<BodyRow, 'seq' | 'id' | 'stored_at'>;

interface Block {
  after: number;
  /** No version in this block or a later one was stored before this. */
  earliest: Micros;
}

const BLOCK = 1000;

/**
 * Versions are indexed by seq, which is the order of their times unless a clock stepped back. So a first pass notes
 * each block's earliest time, and the second holds a version back only while a later block could precede it.
 */
async function inStoredOrder(sql: Sql, tenant: number, { since, until }: { since: Micros; until: Micros }) {
  async function readBlock(after: number) {
    const text = versionsAfter('v.seq, v.id, v.stored_at');
    const all = await sql.query<Position>(text, tenant, after, BLOCK);
    return {
      positions: all.filter(({ stored_at }) => stored_at >= since && stored_at < until),
      next: all[BLOCK - 1]?.seq,
    };
  }

  const blocks: Block[] = [];
  let count = 0;
  for (let after: number | undefined = 0; after !== undefined; ) {
    const { positions, next } = await readBlock(after);
    if (positions.length > 0)
      blocks.push({ after, earliest: Math.min(...positions.map((position) => position.stored_at)) });
    count += positions.length;
    after = next;
  }
  let earliest = Infinity;
  for (const block of blocks.toReversed()) earliest = block.earliest = Math.min(earliest, block.earliest);

  async function* slices() {
    const pending: Position[] = [];
    for (const [index, { after }] of blocks.entries()) {
      pending.push(...(await readBlock(after)).positions);
      pending.sort((a, b) => a.stored_at - b.stored_at || (a.id < b.id ? -1 : 1));
      const horizon = blocks[index + 1]?.earliest ?? Infinity;
      const ready = pending.splice(0, pending.findLastIndex((position) => position.stored_at < horizon) + 1);
      for (let at = 0; at < ready.length; at += BODIES_PER_QUERY) yield ready.slice(at, at + BODIES_PER_QUERY);
    }
  }
  return { count, slices: slices() };
}

async function ciphertextOf(storage: Storage, tenant: Tenant, row: BodyRow): Promise<Buffer> {
  const chunks = await sealedChunks(tenant.id, row, storage.objects);
  if (!chunks) throw damaged();
  for (const part of row.location === 'blobs' ? await partsOfVersion(storage.sql, tenant.number, row.seq) : []) {
    const read = await readPartRow(storage, tenant.id, part);
    if (read.length < unpackExtents(part.extents).length) throw damaged();
    chunks.push(...read);
  }
  return Buffer.concat(chunks);
}

async function* keptVersions(storage: Storage, tenant: Tenant, slices: AsyncIterable<Position[]>) {
  for await (const positions of slices) {
    const seqs = positions.map((position) => position.seq);
    const rows = await storage.sql.query<BodyRow>(
      `SELECT ${BODY_COLUMNS} FROM versions v ${WITH_KEY} WHERE v.tenant = $1 AND v.seq = ANY($2)`,
      tenant.number,
      seqs,
    );
    for (const row of rows.sort((a, b) => seqs.indexOf(a.seq) - seqs.indexOf(b.seq))) {
      yield {
        uuid: row.uuid,
        version: row.id,
        stored_at: formatTime(row.stored_at),
        storedAtNanoseconds: BigInt(row.stored_at) * 1000n,
        current: row.hidden_at === null,
        form: row.form,
        gzip: row.inflated_size !== null,
        size: row.size,
        bytes: async () => openContent(storage, tenant, row).body.read(),
        parserInput: async () => openContent(storage, tenant, row).load(),
        sealed: () => ciphertextOf(storage, tenant, row),
      } satisfies KeptVersion;
    }
  }
}

/** The record comes first, so that killing an export cannot hide it. One that fails gets a second record. */
export async function exportTenant<T>(
  context: TenantContext,
  range: TimeRange,
  use: (snapshot: TenantSnapshot) => Promise<T>,
) {
  const bounds = parseRange(range);
  await context.keyring.find(context.driver, context.tenant);
  await record(context, { action: 'export', status: 200 });
  try {
    return await whileFrozen(context, async (frozen) => {
      const sql = pacedSql(context, frozen.sql);
      const tenant = await context.keyring.find(sql, context.tenant);
      const { count, slices } = await inStoredOrder(sql, tenant.number, bounds);
      return use({
        tenant: describeTenant(tenant),
        count,
        versions: keptVersions({ ...frozen, sql, signal: context.signal }, tenant, slices),
      });
    });
  } catch (error) {
    await record(context, { action: 'export', status: 500 }).catch(() => {});
    throw error;
  }
}
