import { pageOfRows } from '@strongroom/mcp-core';
import type { AuditRecord } from '@strongroom/vcon-store';
import * as z from 'zod';
import type { ResponseEncoder } from '../http/route.ts';
import { operation } from './operation.ts';
import { limit, NumericCursor } from './schemas.ts';

const jsonLines: ResponseEncoder<AuditRecord[]> = {
  encode: (records) => ({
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
      before: z.int().min(0).optional().describe('Only records with a lower seq.'),
      order: z.enum(['oldest', 'newest']).optional().describe('Which come first; the oldest if left out.'),
      target: z.string().optional().describe('Only records about this uuid, tenant id or key id.'),
      actor: z.string().optional().describe('Only records of this key id, or of cli or sweep.'),
      action: z.string().optional().describe('Only records of this action, such as read or delete.'),
      since: z.string().optional().describe('Only records at or after this RFC 3339 time.'),
      until: z.string().optional().describe('Only records before this RFC 3339 time.'),
      limit: limit(10_000, 1000),
      cursor: NumericCursor.describe(
        'The seq that the page before ended on. It takes the place of after, or of before.',
      ),
    }),
    run({ cursor, order, target, actor, action, ...query }, { audit }) {
      const newestFirst = order === 'newest';
      const resumed = cursor ? { [newestFirst ? 'before' : 'after']: Number(cursor) } : {};
      // A client that sends every argument leaves the unused ones empty.
      const filters = {
        target: target?.toLowerCase() || undefined,
        actor: actor || undefined,
        action: action || undefined,
      };
      return audit.read({ ...query, ...resumed, ...filters, newestFirst });
    },
    routes: [{ method: 'GET', path, encoder: jsonLines }],
    tool: {
      name,
      title: `Read ${log}`,
      description: `Reads ${log}, oldest first: who did what to which target, when, and with what status. Filters narrow it, such as target for all that befell one vCon. next_cursor is the seq of the last record returned; the log ends with a page that is shorter than limit and not truncated. Each read adds a record.`,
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
