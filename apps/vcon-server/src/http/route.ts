import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http';
import type { AuditAction } from '@strongroom/vcon-store';
import * as z from 'zod';

/** The HTTP face of an operation. */
export interface Route<Input = unknown, Result = unknown> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** As OpenAPI writes it. Each `{name}` is a member of the operation's input. */
  path: string;
  /** The audit action, where it depends on the request. */
  action?(query: string): AuditAction;
  /** Its senders may not read the answer or set `Authorization`: refusals are logged, and another header holds a key. */
  webhook?: boolean;
  /** By default the rest of the input is the query of a GET or DELETE, and the JSON body of other methods. */
  takes?: Takes<Partial<Input>>;
  gives: Gives<Result>;
}

export interface HttpRequest {
  headers: IncomingHttpHeaders;
  /** Without the `?`, not yet decoded. */
  query: string;
  body: Buffer;
}

export interface Reply {
  status: number;
  headers?: OutgoingHttpHeaders;
  body?: string | Uint8Array;
}

/** Schemas by media type. */
export type Content = Record<string, z.ZodType>;

/** Reads input from a request, and tells OpenAPI what it reads. */
export interface Takes<Input> {
  read(request: HttpRequest): Input;
  query?: z.ZodObject;
  headers?: z.ZodObject;
  body?: Content;
}

/** Writes a result as a reply, and tells OpenAPI what it writes. */
export interface Gives<Result> {
  write(result: Result, request: HttpRequest): Reply | Promise<Reply>;
  /** For replies that can be large: at most how many bytes `write` will load. It waits until there is room. */
  size?(result: Result): number;
  responses: Record<number, { description: string; headers?: string[]; content?: Content }>;
}

export const noContent: Gives<unknown> = {
  write: () => ({ status: 204 }),
  responses: { 204: { description: 'Done.' } },
};

/** The result as JSON, less any member that `schema` does not name, in the schema's order. */
export function json<Body>(schema: z.ZodType<Body, Body>, status = 200): Gives<Body> {
  return {
    write: (result) => jsonReply(z.parse(schema, result), status),
    responses: { [status]: { description: 'Done.', content: { 'application/json': schema } } },
  };
}

export const jsonReply = (value: unknown, status = 200) => jsonTextReply(JSON.stringify(value), status);

export function jsonTextReply(body: string, status = 200): Reply {
  return { status, headers: { 'content-type': 'application/json' }, body };
}
