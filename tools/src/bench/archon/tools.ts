import { alternate, geometricMean, milliseconds, printTable, type Suite } from '../measure.ts';
import { startProxy } from './proxy.ts';
import { type Contender, newWalletPath, openWallet, type Stage } from './stage.ts';
import { compared, comparedHeader } from './table.ts';
import { furnish, isRightAnswer, WORKLOADS } from './workloads.ts';

const DELAY = 50;

interface Timing {
  warmUp: number;
  rounds: number;
  time(call: () => Promise<unknown>, key: string): Promise<number>;
}

export async function benchTools(contenders: Contender[], stage: Stage, { full }: Suite): Promise<void> {
  const direct = await timeTools(contenders, stage, {
    warmUp: full ? 5 : 1,
    rounds: full ? 21 : 3,
    time: milliseconds,
  });
  printTable('archon-mcp: milliseconds a call', ['Tool', ...comparedHeader(contenders)], withMean(direct));

  await using proxy = await startProxy(stage.url);
  const requests = new Map<string, number>();
  const delayed = await timeTools(
    contenders,
    { ...stage, url: proxy.url },
    {
      warmUp: 0,
      rounds: full ? 3 : 1,
      async time(call, key) {
        const observed = await proxy.observe(DELAY, call);
        requests.set(key, observed.requests);
        return observed.time;
      },
    },
  );
  printTable(
    `archon-mcp: milliseconds a call, with ${DELAY} ms added to each request to the node`,
    ['Tool', ...comparedHeader(contenders), ...contenders.map(({ name }) => `Requests, ${name}`)],
    withMean(delayed).map((row) => [...row, ...contenders.map(({ name }) => requests.get(`${name} ${row[0]}`))]),
  );
}

/** Each tool's median for each contender, which works in a wallet of its own. */
async function timeTools(contenders: Contender[], stage: Stage, { warmUp, rounds, time }: Timing) {
  const sides = await Promise.all(
    contenders.map(async (contender) => {
      const wallet = await openWallet(contender, stage, newWalletPath(stage));
      return { name: contender.name, wallet, world: furnish(wallet) };
    }),
  );
  try {
    await Promise.all(sides.map(({ world }) => world));
    const medians = new Map<string, number[]>();
    for (const [tool, prepare] of Object.entries(WORKLOADS)) {
      const measure = async ({ name, wallet, world }: (typeof sides)[number]) => {
        const args = await prepare(await world, wallet);
        const call = async () => {
          const answer = await wallet.call<unknown>(tool, args);
          if (!isRightAnswer(tool, answer)) throw new Error(`${name} answered ${tool} with ${JSON.stringify(answer)}`);
        };
        return time(call, `${name} ${tool}`);
      };
      await alternate(sides, warmUp, measure);
      medians.set(tool, await alternate(sides, rounds, measure));
    }
    return medians;
  } finally {
    await Promise.all(sides.map(({ wallet }) => wallet[Symbol.asyncDispose]()));
  }
}

function withMean(medians: Map<string, number[]>) {
  const all = [...medians.values()];
  const means = all[0]?.map((_, side) => geometricMean(all.map((times) => times[side] ?? Number.NaN))) ?? [];
  return [...medians, ['Geometric mean', means] as const].map(([tool, times]) => [tool, ...compared(times)]);
}
