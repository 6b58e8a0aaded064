import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { benchCore } from './core/index.ts';
import type { Suite } from './measure.ts';
import { benchVcon } from './vcon/index.ts';

const SUITES: Record<string, (suite: Suite) => Promise<void>> = {
  vcon: benchVcon,
  core: benchCore,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { full: { type: 'boolean', default: false } },
});
const unknown = positionals.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) {
  console.error(
    `There is no suite "${unknown}". Usage: npm run bench -- [--full] [${Object.keys(SUITES).join('] [')}]`,
  );
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`);
for (const [name, run] of Object.entries(SUITES)) {
  if (positionals.length === 0 || positionals.includes(name)) await run(values);
}
