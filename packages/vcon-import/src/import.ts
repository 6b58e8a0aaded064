import type { Body, Source } from './source.ts';
import { findFiles, sourcesIn } from './sources.ts';
import { type Outcome, ReadError, type Server, Uploader } from './uploader.ts';

const LARGE_BYTES = 8 * 2 ** 20;
/** More would only wait for the server's memory, and might be refused for waiting too long. */
const LARGE_AT_ONCE = 2;

type Totals = Record<'assigned' | 'created' | 'ignored' | 'refused' | 'unchanged', number>;

export interface ImportOptions {
  /** How many vCons to send at once. */
  parallel: number;
  onProgress(share: number, totals: Totals): void;
}

export interface ImportReport {
  /** One for each vCon that was refused or stored with a warning, saying where it is. */
  remarks: object[];
  totals: Totals;
  /** What stopped the import early. It is safe to run again. */
  failure?: unknown;
}

const unreadable = (error: unknown): Outcome => ({
  problem: 'unreadable',
  detail: error instanceof Error ? error.message : String(error),
});

/** Sends the vCons in these files and folders to a running server. */
export async function importVcons(paths: string[], server: Server, options: ImportOptions): Promise<ImportReport> {
  const found = findFiles(paths);
  if (found.files.size === 0) throw new Error('There is no .json, .vcon, .jsonl, .ndjson, .vconz or .zip file there.');

  const uploader = new Uploader(server);
  const totals = { assigned: 0, created: 0, ignored: found.ignored, refused: 0, unchanged: 0 };
  const remarks: object[] = [];
  const allBytes = [...found.files.values()].reduce((sum, size) => sum + size, 0);
  let readBytes = 0;
  const report = (more = 0) => {
    readBytes += more;
    options.onProgress(readBytes / Math.max(allBytes, 1), totals);
  };

  const upload = (body: Body) =>
    uploader.create(body).catch((error) => (error instanceof ReadError ? unreadable(error) : Promise.reject(error)));

  async function send({ place, ...source }: Source): Promise<void> {
    if ('ignored' in source) {
      totals.ignored += source.ignored;
      remarks.push({ ...place, ...source, warning: 'Only vCons are stored. Keep the zip for its other files.' });
      return;
    }
    const answer = 'body' in source ? await upload(source.body) : unreadable(source.error);
    totals['outcome' in answer ? answer.outcome : 'refused']++;
    if ('problem' in answer || answer.warning) remarks.push({ ...place, ...answer });
    report();
  }

  // The senders share one generator, so the first to fail ends it for all.
  const sources = pacingLarge(sourcesIn(found, report));
  async function sendAll(): Promise<void> {
    for await (const { source, done } of sources) await send(source).finally(done);
  }
  const ends = await Promise.allSettled(Array.from({ length: options.parallel }, sendAll));
  uploader.close();
  return { remarks, totals, failure: ends.find((end) => end.status === 'rejected')?.reason };
}

const isLarge = (source: Source) =>
  'body' in source && (Buffer.isBuffer(source.body) ? source.body.length : source.body.size) > LARGE_BYTES;

/** Reads no further while `LARGE_AT_ONCE` large vCons are being sent, which also bounds this process's memory. */
async function* pacingLarge(sources: AsyncIterable<Source>): AsyncGenerator<{ source: Source; done?(): void }> {
  let sending = 0;
  let wake = () => {};
  const done = () => {
    sending--;
    wake();
  };
  for await (const source of sources) {
    if (isLarge(source)) sending++;
    yield isLarge(source) ? { source, done } : { source };
    if (sending >= LARGE_AT_ONCE) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  }
}
