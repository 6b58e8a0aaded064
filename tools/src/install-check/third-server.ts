import { defineServer, pageArguments, pageOfRows, serveStdio, toolsFor } from '@strongroom/mcp-core';
import { z } from 'zod';

const count = toolsFor<{ first: number }>()({
  name: 'count',
  description: 'Counts up to a number.',
  effect: 'read',
  input: z.object({ to: z.int().describe('The last number.'), ...pageArguments }),
  run: (args, { first }) =>
    pageOfRows(args, { name: 'numbers', rows: Array.from({ length: args.to - first + 1 }, (_, step) => first + step) }),
});

await serveStdio(defineServer({ name: 'counter', version: '1.0.0', tools: [count] }), { first: 1 });
