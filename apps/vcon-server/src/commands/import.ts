import { readClientConfig } from '../config/client.ts';
import { explain } from '../log.ts';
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
    const server = readClientConfig(configFile(config, 'tenantClient'));
    const { importVcons } = await import('@strongroom/vcon-import');
    const bar = await progressBar(
      '{created} stored, {assigned} given a uuid, {unchanged} there already, {refused} refused',
    );
    const { remarks, totals, failure } = await importVcons(paths, server, {
      parallel: senders,
      onProgress: (share, soFar) => (bar.isActive ? bar.update(share, soFar) : bar.start(1, share, soFar)),
    }).finally(() => bar.stop());

    await print([...remarks, totals]);
    if (failure) throw new Error(`${explain(failure)} The import stopped, and is safe to run again.`);
    if (totals.refused > 0) throw new Error(`${totals.refused} refused, as listed. Any others are stored.`);
  },
};
