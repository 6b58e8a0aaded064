import { readClientConfig } from '../config/client.ts';
import { explain } from '../log.ts';
import { findFiles, type Source, sourcesIn } from '../transfer/sources.ts';
import { type Outcome, Uploader } from '../transfer/uploader.ts';
import { type Command, configFile, print, wholeNumber } from './command.ts';
import { progressBar } from './progress.ts';

const MAX_PARALLEL = 64;

export const importFiles: Command<{ paths: string[]; parallel?: string }> = {
  usage: 'import <paths...>',
  summary: 'Sends vCon files, folders and JSON Lines to a running server. Its --config is a client file.',
  options: { '--parallel <n>': `how many vCons to send at once, 1 to ${MAX_PARALLEL}; 16 if left out` },

  async run({ paths, parallel, config }) {
    const senders = wholeNumber('--parallel', parallel) ?? 16;
    if (senders < 1 || senders > MAX_PARALLEL) throw new Error(`--parallel takes 1 to ${MAX_PARALLEL}.`);
    const uploader = new Uploader(readClientConfig(configFile(config, 'tenantClient')));
    const found = findFiles(paths);
    if (found.files.size === 0) throw new Error('There is no .json, .vcon, .jsonl or .ndjson file there.');

    const totals = { created: 0, ignored: found.ignored, refused: 0, unchanged: 0 };
    const refusals: object[] = [];
    const bar = await progressBar('{created} stored, {unchanged} there already, {refused} refused');
    const bytes = [...found.files.values()].reduce((sum, size) => sum + size, 0);
    bar.start(bytes, 0, totals);

    const send = async (source: Source): Promise<Outcome> =>
      'bytes' in source ? uploader.create(source.bytes) : { problem: 'unreadable', detail: explain(source.error) };

    // The senders share one generator, so the first to fail ends it for all.
    const sources = sourcesIn(found, (read) => bar.increment(read));
    async function sendAll(): Promise<void> {
      for await (const source of sources) {
        const outcome = await send(source);
        totals[typeof outcome === 'string' ? outcome : 'refused']++;
        if (typeof outcome !== 'string') refusals.push({ file: source.file, line: source.line, ...outcome });
        bar.update(totals);
      }
    }
    const ends = await Promise.allSettled(Array.from({ length: senders }, sendAll));
    bar.stop();
    uploader.close();

    await print([...refusals, totals]);
    const failure = ends.find((end) => end.status === 'rejected');
    if (failure) throw new Error(`${explain(failure.reason)} The import stopped, and is safe to run again.`);
    if (totals.refused > 0) throw new Error(`${totals.refused} refused, as listed. The rest are stored.`);
  },
};
