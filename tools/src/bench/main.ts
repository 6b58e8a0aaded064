import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { benchArchon } from './archon/index.ts';
import { benchCore } from './core/index.ts';
import type { Suite } from './measure.ts';
import { benchCosts } from './vcon/costs.ts';
import { benchFloods } from './vcon/floods.ts';
import { benchInterference } from './vcon/interference.ts';
import { benchRates } from './vcon/rates.ts';
import { benchRecordings } from './vcon/recordings.ts';
import { benchPaging, benchScale } from './vcon/scale.ts';
import { benchSearch } from './vcon/search.ts';

const QUICK = { vcon: benchRates, archon: benchArchon, core: benchCore };
/** These run with `--full`, or when named. */
const LONG = {
  costs: benchCosts,
  paging: benchPaging,
  interference: benchInterference,
  floods: benchFloods,
  recordings: benchRecordings,
  search: benchSearch,
  scale: benchScale,
};
const suites = new Map<string, (suite: Suite) => Promise<void>>(Object.entries({ ...QUICK, ...LONG }));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { full: { type: 'boolean', default: false } },
});
if (!positionals.every((name) => suites.has(name))) {
  console.error(`Usage: npm run bench -- [--full] [suite…]\nSuites: ${[...suites.keys()].join(', ')}`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`);
const chosen = positionals.length > 0 ? positionals : values.full ? suites.keys() : Object.keys(QUICK);
for (const name of chosen) await suites.get(name)?.(values);
