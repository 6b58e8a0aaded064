import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http';
import type { AuditAction } from '@strongroom/vcon-store';
import type { Request } from 'express';
import * as z from 'zod';
import type { ByteStream } from '../byte-stream.ts';
import { problemOf } from '../problems.ts';

/** How HTTP reaches an operation. */
export interface Route<Input = unknown, Result = unknown> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** As OpenAPI writes it. Each `{name}` is a member of the operation's input. */
  path: string;
  /** The audit action, where it depends on the request. */
  action?(query: string): AuditAction;
  /**
   * For senders that may not wait for the answer or set `Authorization`. Leaving cancels nothing, refusals are logged,
   * and another header may hold the key.
   */
  webhook?: boolean;
  /** By default the rest of the input is the query of a GET or DELETE, and the JSON body of other methods. */
  decoder?: RequestDecoder<Partial<Input>>;
  encoder: ResponseEncoder<Result>;
}

export interface HttpRequest {
  headers: IncomingHttpHeaders;
  /** Without the `?`, not yet decoded. */
  query: string;
  /** The whole body, or only its start if there is a `stream`. */
  body: Buffer;
  stream?: AsyncIterable<Buffer>;
  range?: Request['range'];
}

export interface Reply {
  status: number;
  headers?: OutgoingHttpHeaders;
  body?: string | Uint8Array | ByteStream;
  /** Called once the body is sent, or the client has left. */
  onSent?(): void;
}

/** Schemas by media type. */
export type Content = Record<string, z.ZodType>;

/** Reads input from a request, and tells OpenAPI what it reads. */
export interface RequestDecoder<Input> {
  decode(request: HttpRequest): Input;
  /** Whether a large body with this start is passed on as a stream. Only such a route takes more than a JSON body. */
  streams?(start: Buffer): boolean;
  query?: z.ZodObject;
  headers?: z.ZodObject;
  body?: Content;
}

/** Writes a result as a reply, and tells OpenAPI what it writes. */
export interface ResponseEncoder<Result> {
  encode(result: Result, request: HttpRequest): Reply | Promise<Reply>;
  /** At most how many bytes `encode` will build in memory. The pipeline reserves them first. */
  size?(result: Result, request: HttpRequest): number;
  responses: Record<number, { description: string; headers?: string[]; content?: Content }>;
}

export const noContent: ResponseEncoder<unknown> = {
  encode: () => ({ status: 204 }),
  responses: { 204: { description: 'Done.' } },
};

/** The result as JSON, less any member that `schema` does not name, in the schema's order. */
export function json<Body>(schema: z.ZodType<Body, Body>, status = 200): ResponseEncoder<Body> {
  return {
    encode: (result) => jsonReply(z.parse(schema, result), status),
    responses: { [status]: { description: 'Done.', content: { 'application/json': schema } } },
  };
}

export const jsonReply = (value: unknown, status = 200, headers?: OutgoingHttpHeaders) =>
  jsonTextReply(JSON.stringify(value), headers, status);

export function jsonTextReply(body: string, headers?: OutgoingHttpHeaders, status = 200): Reply {
  return { status, headers: { 'content-type': 'application/json', ...headers }, body };
}

export function problemReply(error: unknown, headers?: OutgoingHttpHeaders): Reply {
  const { status, document } = problemOf(error);
  const challenge = status === 401 && { 'www-authenticate': 'Bearer' };
  return jsonReply(document, status, { 'content-type': 'application/problem+json', ...challenge, ...headers });
}
