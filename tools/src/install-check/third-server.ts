import assert from 'node:assert/strict';
import {
  defineServer,
  fetchHandler,
  pageArguments,
  pageOfRows,
  pageResult,
  serveStdio,
  toolsFor,
} from '@strongroom/mcp-core';
import { oauth } from '@strongroom/mcp-core/oauth';
import { z } from 'zod';

const count = toolsFor<{ first: number }>()({
  name: 'count',
  description: 'Counts up to a number.',
  effect: 'read',
  input: z.object({ to: z.int().describe('The last number.'), ...pageArguments }),
  output: z.object({ numbers: z.array(z.int()), ...pageResult }),
  run: (args, { first }) =>
    pageOfRows(args, { name: 'numbers', rows: Array.from({ length: args.to - first + 1 }, (_, step) => first + step) }),
});

const server = defineServer({
  name: 'counter',
  version: '1.0.0',
  tools: [count],
  caller: () => ({ id: '', scopes: [] }),
});

// The OAuth entry point loads, and refuses a request without a token before it needs the issuer.
const resource = 'http://127.0.0.1/mcp';
const authenticate = oauth({ resource, issuer: 'http://127.0.0.1', context: () => ({ first: 1 }) });
assert.equal((await fetchHandler(server, { authenticate })(new Request(resource, { method: 'POST' }))).status, 401);

await serveStdio(server, { first: 1 });
