import type { LongJob } from '@strongroom/vcon-store';

/** A bar on standard error, which is drawn only on a terminal. `caption` may hold `{names}` of its payload. */
export async function progressBar(caption: string) {
  const { SingleBar } = (await import('cli-progress')).default;
  // Left to itself it turns the terminal's line wrapping off, and an interrupted command would leave it so.
  return new SingleBar({ format: `{bar} {percentage}%  ${caption}`, linewrap: true });
}

/** Runs a job under a progress bar. SIGINT or SIGTERM asks it to stop and clean up; a second one ends the process. */
export async function longJob<Result>(caption: string, run: (job: LongJob) => Promise<Result>): Promise<Result> {
  const bar = await progressBar(caption);
  const interruption = new AbortController();
  const interrupt = () => interruption.abort(new Error('Interrupted. The command is safe to run again.'));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  bar.start(1, 0);
  try {
    const result = await run({
      signal: interruption.signal,
      onProgress: (done, total) => bar.update(done / Math.max(total, 1)),
    });
    bar.update(1);
    return result;
  } finally {
    bar.stop();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}
