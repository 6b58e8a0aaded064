import { readClientConfig } from '../config/client.ts';
import { explain } from '../log.ts';
import type { Source } from '../transfer/source.ts';
import { findFiles, sourcesIn } from '../transfer/sources.ts';
import { Uploader } from '../transfer/uploader.ts';
import { type Command, configFile, print, wholeNumber } from './command.ts';
import { progressBar } from './progress.ts';

const MAX_PARALLEL = 64;

export const importFiles: Command<{ paths: string[]; parallel?: string }> = {
  usage: 'import <paths...>',
  summary:
    'Sends vCon files, folders, JSON arrays, JSON Lines and zip bundles to a running server. Its --config is a client file.',
  options: { '--parallel <n>': `how many vCons to send at once, 1 to ${MAX_PARALLEL}; 16 if left out` },

  async run({ paths, parallel, config }) {
    const senders = wholeNumber('--parallel', parallel) ?? 16;
    if (senders < 1 || senders > MAX_PARALLEL) throw new Error(`--parallel takes 1 to ${MAX_PARALLEL}.`);
    const uploader = new Uploader(readClientConfig(configFile(config, 'tenantClient')));
    const found = findFiles(paths);
    if (found.files.size === 0)
      throw new Error('There is no .json, .vcon, .jsonl, .ndjson, .vconz or .zip file there.');

    const totals = { assigned: 0, created: 0, ignored: found.ignored, refused: 0, unchanged: 0 };
    const remarks: object[] = [];
    const bar = await progressBar(
      '{created} stored, {assigned} given a uuid, {unchanged} there already, {refused} refused',
    );
    const bytes = [...found.files.values()].reduce((sum, size) => sum + size, 0);
    bar.start(bytes, 0, totals);

    async function send({ place, ...source }: Source): Promise<void> {
      if ('ignored' in source) {
        totals.ignored += source.ignored;
        remarks.push({ ...place, ...source, warning: 'Only vCons are stored. Keep the zip for its other files.' });
        return;
      }
      const answer =
        'bytes' in source
          ? await uploader.create(source.bytes)
          : { problem: 'unreadable', detail: explain(source.error) };
      totals['outcome' in answer ? answer.outcome : 'refused']++;
      if ('problem' in answer || answer.warning) remarks.push({ ...place, ...answer });
    }

    // The senders share one generator, so the first to fail ends it for all.
    const sources = sourcesIn(found, (read) => bar.increment(read));
    async function sendAll(): Promise<void> {
      for await (const source of sources) {
        await send(source);
        bar.update(totals);
      }
    }
    const ends = await Promise.allSettled(Array.from({ length: senders }, sendAll));
    bar.stop();
    uploader.close();

    await print([...remarks, totals]);
    const failure = ends.find((end) => end.status === 'rejected');
    if (failure) throw new Error(`${explain(failure.reason)} The import stopped, and is safe to run again.`);
    if (totals.refused > 0) throw new Error(`${totals.refused} refused, as listed. The rest are stored.`);
  },
};
