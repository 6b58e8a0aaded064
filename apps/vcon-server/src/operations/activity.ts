import * as z from 'zod';
import { json } from '../http/route.ts';
import { operation } from './operation.ts';
import { Time } from './schemas.ts';

const only = (what: string) => z.string().optional().describe(`Only events ${what}.`);

const Bucket = z.object({
  actions: z.record(z.string(), z.int()).describe('The events that succeeded, by action.'),
  at: Time,
  refused: z.int().describe('The events with a status of 400 or more.'),
});

const counting = (log: string, scope: 'audit' | 'admin', path: string) =>
  operation({
    summary: `Counts the events in ${log} over time, in at most 65 equal steps.`,
    scope,
    action: 'audit_read',
    input: z.object({
      since: only('at or after this RFC 3339 time'),
      until: only('before this RFC 3339 time'),
      action: only('of this action'),
      actor: only('by this actor'),
      target: only('about this target'),
    }),
    run: (filter, { audit }) => audit.activity(filter),
    routes: [
      {
        method: 'GET',
        path,
        encoder: json(z.object({ buckets: z.array(Bucket), step: z.int().describe('Seconds.') })),
      },
    ],
  });

export const activityOperations = [
  counting("the tenant's audit log", 'audit', '/audit/activity'),
  counting('the admin log', 'admin', '/admin/audit/activity'),
];
