import * as z from 'zod';
import { json } from '../http/route.ts';
import { operation } from './operation.ts';
import { KeyId, TenantId } from './schemas.ts';

const keyInfo = operation({
  summary: 'Says which key is calling, and what it may do.',
  action: 'key_info',
  input: z.object({}),
  async run(_, { principal, audit, action }) {
    await audit.record({ action, status: 200, target: principal.id });
    return principal;
  },
  routes: [
    {
      method: 'GET',
      path: '/key',
      encoder: json(z.object({ id: KeyId, scopes: z.array(z.string()), tenant: TenantId.nullable() })),
    },
  ],
});

const health = operation({
  summary: 'Answers while the store can be read and written.',
  action: 'health',
  counted: true,
  input: z.object({}),
  async run(_, { audit, action }) {
    await audit.count({ action, status: 200 });
    return { status: 'ok' as const };
  },
  routes: [{ method: 'GET', path: '/health', encoder: json(z.object({ status: z.literal('ok') })) }],
});

export const statusOperations = [keyInfo, health];
