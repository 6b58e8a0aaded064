import { pageArguments, pageOfRows } from '@strongroom/mcp-core';
import type { AuditRecord } from '@strongroom/vcon-store';
import * as z from 'zod';
import type { Gives } from '../http/route.ts';
import { operation } from './operation.ts';
import { limit } from './schemas.ts';

const jsonLines: Gives<AuditRecord[]> = {
  write: (records) => ({
    status: 200,
    headers: { 'content-type': 'application/jsonl' },
    body: records.map((record) => `${JSON.stringify(record)}\n`).join(''),
  }),
  responses: {
    200: {
      description: 'One record a line. A page shorter than the limit is the end of the log.',
      content: { 'application/jsonl': z.string() },
    },
  },
};

const seqOf = (record: AuditRecord) => String(record.seq);

/** Each key reads its own log: a tenant's key the tenant's, and an operator's the admin log. */
const reading = (log: string, scope: 'audit' | 'admin', path: string, name: string) =>
  operation({
    summary: `Reads ${log}, oldest first.`,
    scope,
    action: 'audit_read',
    input: z.object({
      after: z.int().min(0).optional().describe('Only records with a higher seq. 0, the default, is the start.'),
      limit: limit(10_000, 1000),
      cursor: pageArguments.cursor.describe('The seq that the page before ended on. It takes the place of after.'),
    }),
    run: ({ cursor, ...query }, { audit }) => audit.read(cursor ? { ...query, after: Number(cursor) } : query),
    routes: [{ method: 'GET', path, gives: jsonLines }],
    tool: {
      name,
      description: `Reads ${log}, oldest first: who did what to which target, when, and with what status. next_cursor is the seq of the last record returned; the log ends with a page that is shorter than limit and not truncated. Each read adds a record.`,
      effect: 'read',
      idempotent: false,
      page(rows, request) {
        const next = rows.slice(-1).map(seqOf)[0] ?? null;
        return pageOfRows(request, { name: 'records', rows, keyset: { after: seqOf, next } });
      },
    },
  });

export const auditOperations = [
  reading("the tenant's audit log", 'audit', '/audit', 'audit_read'),
  reading('the admin log', 'admin', '/admin/audit', 'admin_audit_read'),
];
