import type { JSONRPCMessage, JSONRPCRequest, RequestId } from '@modelcontextprotocol/server';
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

/** For a message that has been validated, where the SDK's guard would parse it again. */
export const isRequest = (message: JSONRPCMessage): message is JSONRPCRequest => 'method' in message && 'id' in message;

/** Clients in some languages write an absent member as null, which the SDK refuses. */
export function dropNullParams(message: unknown): unknown {
  if (!isRecord(message)) return message;
  if (message.params === null) delete message.params;
  const { params } = message;
  if (isRecord(params))
    for (const name of ['arguments', 'cursor', '_meta']) if (params[name] === null) delete params[name];
  return message;
}

/** `JSON.stringify` escapes a lone surrogate, which strict parsers then reject along with the whole message. */
export const wellFormed = (json: string) =>
  json.includes('\\ud')
    ? json.replace(/\\(?:\\|ud[89a-f]..)/g, (found) => (found.length > 2 ? '\\ufffd' : found))
    : json;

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
