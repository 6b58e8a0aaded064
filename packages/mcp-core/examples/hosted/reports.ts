import { setTimeout } from 'node:timers/promises';
import { defineServer, PublicError, toolsFor } from '@strongroom/mcp-core';
import { type AccessToken, oauth } from '@strongroom/mcp-core/oauth';
import { z } from 'zod';

interface Context {
  token: AccessToken;
  /** The caller's own reports. */
  reports: Set<string>;
}

const tool = toolsFor<Context>();
const input = z.object({ name: z.string().describe('The name of the report.') });

const buildReport = tool({
  name: 'build_report',
  description: 'Builds a report, which takes a while.',
  effect: 'write',
  scope: 'reports:build',
  input,
  output: z.object({ name: z.string(), owner: z.string() }),
  async run({ name }, { token, reports }, call) {
    for (const step of [1, 2, 3]) {
      call.progress(step, 3);
      await setTimeout(20, undefined, { signal: call.signal });
    }
    reports.add(name);
    return { name, owner: token.id };
  },
});

const deleteReport = tool({
  name: 'delete_report',
  description: 'Deletes a report for good.',
  effect: 'destructive',
  scope: 'reports:delete',
  guard: { ask: ({ name }) => `Delete the report ${JSON.stringify(name)}?` },
  input,
  run({ name }, { reports }) {
    if (!reports.delete(name)) throw new PublicError('There is no report with that name.');
    return { deleted: name };
  },
});

export const server = defineServer({
  name: 'reports',
  version: '1.0.0',
  tools: [buildReport, deleteReport],
  caller: ({ token }) => token,
  limits: { callsPerSecond: 20 },
});

const env = z.object({ PORT: z.coerce.number(), PUBLIC_URL: z.url(), ISSUER: z.url() }).parse(process.env);
const reportsByUser = new Map<string, Set<string>>();

export const port = env.PORT;
export const authenticate = oauth({
  resource: env.PUBLIC_URL,
  issuer: env.ISSUER,
  scopes: ['reports:build'],
  stepUpScopes: ['reports:delete'],
  context(token): Context {
    const reports = reportsByUser.get(token.id) ?? new Set();
    reportsByUser.set(token.id, reports);
    return { token, reports };
  },
});
