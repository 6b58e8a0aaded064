import type { RequestId } from '@modelcontextprotocol/server';
import { isRecord } from '../values.ts';

export interface RpcError {
  code: number;
  message: string;
  data?: unknown;
}

/** JSON-RPC's code for an error that the server defines. */
export const SERVER_ERROR = -32000;

export const errorResponse = <Id extends RequestId | null>(id: Id, { code, message, data }: RpcError) => ({
  jsonrpc: '2.0' as const,
  id,
  error: { code, message, data },
});

/** The id to answer a message under, however malformed the rest of it is. */
export function idOf(message: unknown): RequestId | null {
  const id = isRecord(message) ? message.id : null;
  return typeof id === 'string' || typeof id === 'number' ? id : null;
}

/** The request that a message cancels, if it is a cancellation. */
export function cancelledBy(message: object): RequestId | null {
  if (!('method' in message) || message.method !== 'notifications/cancelled' || !('params' in message)) return null;
  return isRecord(message.params) ? idOf({ id: message.params.requestId }) : null;
}
