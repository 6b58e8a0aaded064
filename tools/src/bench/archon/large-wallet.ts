import { alternate, milliseconds, printTable, type Suite } from '../measure.ts';
import { startProxy } from './proxy.ts';
import { type Contender, newWalletPath, openWallet, ours, type Stage, type Wallet } from './stage.ts';
import { compared, comparedHeader } from './table.ts';
import { SCHEMA, TEXT } from './workloads.ts';

interface Size {
  assets: number;
  dmails: number;
}

const SCHEMA_EVERY = 10;
const usualSize = ({ full }: Suite): Size => (full ? { assets: 500, dmails: 100 } : { assets: 20, dmails: 4 });
const describeSize = ({ assets, dmails }: Size) =>
  `${assets.toLocaleString('en-US')} assets, ${dmails.toLocaleString('en-US')} dmails`;

/** For each listing, whether its answer covers the whole wallet. */
const LISTINGS: Record<string, (answer: object, size: Size) => boolean> = {
  list_dmail: (answer, { dmails }) => Object.keys(answer).length === dmails,
  list_schemas: (answer, { assets }) => Object.keys(answer).length === assets / SCHEMA_EVERY,
  check_wallet: (answer, { assets, dmails }) => 'checked' in answer && answer.checked === assets + dmails + 2,
};

/** Start-up and the listings, each contender reading the same wallet. */
export async function benchListings(contenders: Contender[], stage: Stage, suite: Suite): Promise<void> {
  const size = usualSize(suite);
  const path = await fillWallet(stage, size);
  const rounds = suite.full ? 5 : 1;

  const starts = await alternate(contenders, suite.full ? 9 : 1, (contender) => timeStart(contender, stage, path));
  const rows = [['Spawn to first wallet answer', ...compared(starts)]];

  await using proxy = await startProxy(stage.url);
  for (const tool of Object.keys(LISTINGS)) {
    const call = (wallet: Wallet) => () => list(wallet, tool, size);
    const times = await alternate(contenders, rounds, (contender) =>
      inNewProcess(contender, stage, path, (wallet) => milliseconds(call(wallet))),
    );
    const requests = await alternate(suite.full ? contenders : [], 1, (contender) =>
      inNewProcess(contender, { ...stage, url: proxy.url }, path, async (wallet) => {
        return (await proxy.observe(0, call(wallet))).requests;
      }),
    );
    rows.push([`${tool}, first call`, ...compared(times), ...requests]);
  }
  const counts = suite.full ? contenders.map(({ name }) => `Requests, ${name}`) : [];
  printTable(
    `archon-mcp: milliseconds with ${describeSize(size)}`,
    ['Measure', ...comparedHeader(contenders), ...counts],
    rows,
  );
}

/** archon-mcp alone, at the usual size and at ten times that: linear cost is a ratio of at most 10. */
export async function benchGrowth(stage: Stage, suite: Suite): Promise<void> {
  const usual = usualSize(suite);
  const sizes = [usual, { assets: usual.assets * 10, dmails: usual.dmails * 10 }];
  const wallets = [];
  for (const size of sizes) wallets.push({ size, path: await fillWallet(stage, size) });

  type Measure = (wallet: { size: Size; path: string }) => Promise<number>;
  const firstCall =
    (work: (wallet: Wallet, size: Size) => Promise<unknown>): Measure =>
    ({ size, path }) =>
      inNewProcess(ours, stage, path, (wallet) => milliseconds(() => work(wallet, size)));
  const measures: [string, Measure][] = [
    ['Spawn to first wallet answer', ({ path }) => timeStart(ours, stage, path)],
    ['list_dmail, every page of summaries', firstCall(pageThroughDmail)],
    ...['list_schemas', 'check_wallet'].map((tool): [string, Measure] => [
      tool,
      firstCall((wallet, size) => list(wallet, tool, size)),
    ]),
    ['create_asset', firstCall((wallet) => wallet.call('create_asset'))],
  ];

  const rows = [];
  for (const [name, measure] of measures) rows.push([name, ...compared(await alternate(wallets, 3, measure))]);
  const header = ['Measure', ...sizes.map(describeSize), 'Ratio'];
  printTable('archon-mcp on its own node: milliseconds as a wallet grows, first calls', header, rows);
}

/** The current ID owns the assets, and has received the dmails: those cost more to list, as each sender is checked. */
async function fillWallet(stage: Stage, { assets, dmails }: Size): Promise<string> {
  const path = newWalletPath(stage);
  await using wallet = await openWallet(ours, stage, path);
  const alice = await wallet.call('create_id', { name: 'alice' });
  await wallet.call('create_id', { name: 'bob' });
  const sent: string[] = [];
  await repeat(dmails, async (n) => {
    sent[n] = await wallet.call('create_dmail', { message: { to: [alice], subject: `No. ${n}`, body: TEXT } });
  });

  await wallet.call('use_id', { name: 'alice' });
  await repeat(dmails, (n) => wallet.call('import_dmail', { did: sent[n] }));
  await repeat(assets, (n) =>
    n % SCHEMA_EVERY === 0
      ? wallet.call('create_schema', { schema: { ...SCHEMA, title: `No. ${n}` } })
      : wallet.call('create_asset_json', { data: { title: `No. ${n}` } }),
  );
  return path;
}

async function repeat(count: number, work: (n: number) => Promise<unknown>): Promise<void> {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: 16 }, worker));
}

async function list(wallet: Wallet, tool: string, size: Size): Promise<void> {
  if (!LISTINGS[tool]?.(await wallet.call<object>(tool), size)) throw new Error(`${tool} left something out`);
}

/** A thousand dmails in full are more than one MCP message may hold. */
async function pageThroughDmail(wallet: Wallet, size: Size): Promise<void> {
  type Page = { dmails: unknown[]; next_cursor: string | null };
  let listed = 0;
  let cursor: string | undefined;
  do {
    const page = await wallet.call<Page>('list_dmail', { summary: true, cursor });
    listed += page.dmails.length;
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  if (listed !== size.dmails) throw new Error('list_dmail left something out');
}

async function timeStart(contender: Contender, stage: Stage, path: string): Promise<number> {
  const spawned = performance.now();
  return inNewProcess(contender, stage, path, async () => performance.now() - spawned);
}

/** Hands `measure` a process that has done nothing but unlock the wallet. */
async function inNewProcess(
  contender: Contender,
  stage: Stage,
  path: string,
  measure: (wallet: Wallet) => Promise<number>,
) {
  await using wallet = await openWallet(contender, stage, path);
  await wallet.call('list_ids');
  return await measure(wallet);
}
