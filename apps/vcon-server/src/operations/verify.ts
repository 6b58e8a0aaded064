import * as z from 'zod';
import { json } from '../http/route.ts';
import { operation } from './operation.ts';

const Verification = z.object({
  checkpoint: z.string().nullable().describe('To keep elsewhere and pass back later. Null unless the log is intact.'),
  fault: z
    .object({
      detail: z.string(),
      kind: z.enum(['changed', 'removed', 'rolled-back', 'undone', 'version']),
      seq: z.int(),
    })
    .nullable()
    .describe('The first record that does not hold.'),
  intact: z.boolean(),
  records: z.int().describe('How many records held, counted from the first.'),
});

const verifying = (log: string, scope: 'audit' | 'admin', path: string, name: string) =>
  operation({
    summary: `Checks that no record of ${log} was changed, removed or moved.`,
    scope,
    action: 'audit_verify',
    input: z.object({
      checkpoint: z.string().optional().describe('From an earlier verification. It also exposes a rollback.'),
    }),
    // A client that sends every argument leaves the unused one empty.
    run: ({ checkpoint }, { audit }) => audit.verify({ checkpoint: checkpoint || undefined }),
    routes: [{ method: 'GET', path, encoder: json(Verification) }],
    tool: {
      name,
      title: `Verify ${log}`,
      description: `Checks that nobody has tampered with ${log}. If intact is false, fault names the first record that was changed, removed or moved. Otherwise keep the checkpoint and pass it next time: only then is a rollback to an older copy detected. Each call adds a record.`,
      effect: 'read',
      idempotent: false,
      output: Verification,
    },
  });

export const verifyOperations = [
  verifying("the tenant's audit log", 'audit', '/audit/verify', 'audit_verify'),
  verifying('the admin log', 'admin', '/admin/audit/verify', 'admin_audit_verify'),
];
