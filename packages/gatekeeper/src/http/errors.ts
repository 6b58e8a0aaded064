import { NodeError, type NodeErrorCode } from '@strongroom/did-cid';
import type { ErrorRequestHandler } from 'express';
import type { z } from 'zod';

const STATUS: Partial<Record<NodeErrorCode, number>> = {
  invalid_request: 400,
  unauthorized: 401,
  not_found: 404,
  too_large: 413,
  rate_limited: 429,
  unsupported: 501,
  unavailable: 502,
};

/** `status` is set by the body parsers. */
function statusOf(error: Error & { status?: number }): number {
  return (error instanceof NodeError ? STATUS[error.code] : error.status) ?? 500;
}

/** A Gatekeeper's form. Its clients expect status 500 for every refused operation. */
export const answerWithText: ErrorRequestHandler = (error: Error, _request, response, _next) => {
  const status = error.message.startsWith('Invalid operation') ? 500 : statusOf(error);
  response.status(status).type('text').send(`Error: ${error.message}`);
};

/** The relay's form. */
export const answerWithJson: ErrorRequestHandler = (error: Error, _request, response, _next) => {
  response.status(statusOf(error)).json({ error: error.message });
};

export function parse<T>(schema: z.ZodType<T>, input: unknown, expected: string): T {
  const result = schema.safeParse(input);
  if (!result.success) throw new NodeError('invalid_request', expected);
  return result.data;
}
