export interface Suite {
  /** Runs longer, and adds the large cases. */
  full: boolean;
}

export function percentile(samples: readonly number[], fraction: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * fraction))] ?? Number.NaN;
}

export const median = (samples: readonly number[]) => percentile(samples, 0.5);

export const geometricMean = (ratios: readonly number[]) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Measures each side in turn, round after round, so that a slow spell of the machine hits them all. Gives medians. */
export async function alternate<Side>(
  sides: readonly Side[],
  rounds: number,
  measure: (side: Side, round: number) => Promise<number>,
): Promise<number[]> {
  const samples = sides.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, side] of sides.entries()) samples[index]?.push(await measure(side, round));
  }
  return samples.map(median);
}

/** Has `clients` loops repeat `request` for `seconds`, each waiting for its answer. Gives requests a second. */
export async function throughput(clients: number, seconds: number, request: (client: number) => Promise<unknown>) {
  const deadline = performance.now() + seconds * 1000;
  let answered = 0;
  const loop = async (_: unknown, client: number) => {
    for (; performance.now() < deadline; answered++) await request(client);
  };
  const elapsed = await milliseconds(() => Promise.all(Array.from({ length: clients }, loop)));
  return (answered * 1000) / elapsed;
}

/** Prints a Markdown table, with numbers to three significant digits. */
export function printTable(title: string, header: readonly string[], rows: readonly (string | number | undefined)[][]) {
  const cell = (value: string | number = '') => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
  const lines = [header, ...rows.map((row) => row.map(cell))];
  const widths = header.map((_, column) => Math.max(3, ...lines.map((line) => line[column]?.length ?? 0)));
  const print = (line: readonly string[]) =>
    console.log(`| ${widths.map((width, column) => (line[column] ?? '').padEnd(width)).join(' | ')} |`);

  console.log(`\n${title}\n`);
  for (const line of lines.toSpliced(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  ))
    print(line);
}
