import { ProtocolErrorCode, type RequestId } from '@modelcontextprotocol/server';
import { errorResponse, type RpcError, SERVER_ERROR } from '../transport/messages.ts';
import type { Reply } from './channel.ts';
import { encodeMessage, encodeResponse } from './encode.ts';

export interface HttpAnswer {
  status: number;
  /** To be sent as `application/json`. The answer to a notification has none. */
  body?: Buffer;
}

/** An HTTP response, before it is written for Node or as a `Response`. */
export interface Outgoing {
  status: number;
  headers?: Record<string, string>;
  body?: Buffer | ReadableStream<Uint8Array>;
}

/** From 2026-07-28 on, these errors have an HTTP status of their own. All others travel in a 200. */
const MODERN_STATUS = new Map<number, number>([
  [ProtocolErrorCode.MethodNotFound, 404],
  [ProtocolErrorCode.MissingRequiredClientCapability, 400],
]);

export const ACCEPTED: HttpAnswer = { status: 202 };

export const failure = (status: number, id: RequestId | null, error: RpcError): HttpAnswer => ({
  status,
  body: encodeMessage(errorResponse(id, error)),
});

export const refusal = (status: number, message: string) => failure(status, null, { code: SERVER_ERROR, message });

export function answerOf(reply: Reply, era: 'legacy' | 'modern'): Outgoing {
  if ('stream' in reply) return { status: 200, body: reply.stream.body };
  const { response } = reply;
  const status = era === 'modern' && 'error' in response ? MODERN_STATUS.get(response.error.code) : undefined;
  return { status: status ?? 200, body: encodeResponse(response) };
}
