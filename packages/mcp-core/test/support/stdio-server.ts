import { setTimeout } from 'node:timers/promises';
import { defineServer, serveStdio, toolsFor } from '../../src/index.ts';

const tool = toolsFor();
const tools = [
  tool({
    name: 'chatty',
    description: 'Prints, then answers late.',
    effect: 'read',
    async run() {
      console.log('stray token=abc');
      await setTimeout(100);
      return 'x'.repeat(1_000_000);
    },
  }),
  tool({
    name: 'guarded',
    description: 'Needs a yes.',
    effect: 'write',
    guard: { argument: 'confirm', description: 'Sure.', ask: () => 'Sure?' },
    run: () => 'done',
  }),
];

await serveStdio(defineServer({ name: 'stdio', version: '1', tools }), undefined);
process.exit(0);
