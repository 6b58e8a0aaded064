import { randomBytes } from 'node:crypto';
import type { LongJob, MetadataLevel, TenantSnapshot, TenantStore } from '@strongroom/vcon-store';
import { rowOf } from './columns.ts';
import { Part } from './part.ts';
import type { Target } from './target.ts';

export interface ExportOptions extends LongJob {
  /** RFC 3339 bounds on the time of storing, the first inclusive and the second not. */
  since?: string | undefined;
  until?: string | undefined;
}

export interface Exported {
  tenant: string;
  metadata: MetadataLevel;
  /** Its path in the target. */
  manifest: string;
  seq: number;
  files: number;
  rows: number;
  bytes: number;
  /** Versions left out because their sealed body is missing. */
  skipped: number;
  /** Rows whose vCon did not open, and so lack its fields. */
  unread: number;
}

interface WrittenFile {
  path: string;
  rows: number;
  bytes: number;
}

const SEQ_DIGITS = 20;

/**
 * Writes every kept version as of one instant, at the tenant's metadata level, and then a manifest that names the
 * files. A run that fails removes its files, unless a manifest may name them.
 */
export function exportParquet(tenant: TenantStore, target: Target, options: ExportOptions = {}): Promise<Exported> {
  const { since, until } = options;
  return tenant.export({ since, until }, async (snapshot) => {
    const { id, metadata } = snapshot.tenant;
    const exported_at = new Date().toISOString();
    const files: WrittenFile[] = [];
    try {
      const { live, skipped, unread } = await writeParts(snapshot, target, files, options);
      const seq = await nextSeq(target, `tenant=${id}/manifest`);
      const manifest = `tenant=${id}/manifest/${String(seq).padStart(SEQ_DIGITS, '0')}.json`;
      const totals = { rows: live.length, bytes: files.reduce((sum, file) => sum + file.bytes, 0) };
      const about = { format: 1, tenant: id, seq, metadata, exported_at, since: since ?? null, until: until ?? null };
      await create(target, manifest, Buffer.from(`${JSON.stringify({ ...about, files, ...totals, live })}\n`));
      return { tenant: id, metadata, manifest, seq, files: files.length, ...totals, skipped, unread };
    } catch (error) {
      const mayBeNamed = error instanceof UnconfirmedWrite && error.path.endsWith('.json');
      if (!mayBeNamed) await Promise.allSettled(files.map(({ path }) => target.remove(path)));
      throw error;
    }
  });
}

class UnconfirmedWrite extends Error {
  readonly path: string;

  constructor(path: string, cause: unknown) {
    super(
      `It is not known whether ${path} was written. If it is there, it is whole, and so is any file that it names.`,
      { cause },
    );
    this.path = path;
  }
}

/** A write whose answer was lost is retried, and then fails because its own file exists. That counts as success. */
async function create(target: Target, path: string, bytes: Uint8Array): Promise<void> {
  try {
    await target.create(path, bytes);
  } catch (error) {
    const found = await target.read(path).catch(() => Promise.reject(new UnconfirmedWrite(path, error)));
    if (!found || Buffer.compare(found, bytes) !== 0) throw error;
  }
}

/** Adds each file to `files` before it is written, since a write that seemed to fail may have arrived. */
async function writeParts(snapshot: TenantSnapshot, target: Target, files: WrittenFile[], job: LongJob) {
  const { id, metadata } = snapshot.tenant;
  const outcome = { live: [] as string[], skipped: 0, unread: 0 };
  let open: { date: string; part: Part } | undefined;

  async function publish({ date, part }: { date: string; part: Part }): Promise<void> {
    const bytes = await part.finish();
    const path = `tenant=${id}/date=${date}/part-${randomBytes(16).toString('hex')}.parquet`;
    files.push({ path, rows: part.rows, bytes: bytes.length });
    await create(target, path, bytes);
  }

  for await (const kept of snapshot.versions) {
    job.signal?.throwIfAborted();
    const read = await rowOf(kept, metadata);
    if (read) {
      const date = kept.stored_at.slice(0, 'yyyy-mm-dd'.length);
      if (open?.date !== date || !open.part.hasRoomFor(read.row)) {
        if (open) await publish(open);
        open = { date, part: new Part(metadata) };
      }
      await open.part.add(read.row);
      outcome.live.push(kept.version);
      if (read.unread) outcome.unread += 1;
    } else {
      outcome.skipped += 1;
    }
    job.onProgress?.(outcome.live.length + outcome.skipped, snapshot.count);
  }
  if (open) await publish(open);
  return outcome;
}

async function nextSeq(target: Target, folder: string): Promise<number> {
  const seqs = (await target.list(folder)).map((name) => Number(/^(\d+)\.json$/.exec(name)?.[1] ?? 0));
  return seqs.reduce((highest, seq) => Math.max(highest, seq), 0) + 1;
}
