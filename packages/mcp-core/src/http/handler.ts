import type { IncomingHttpHeaders } from 'node:http';
import type { Server } from '../server.ts';
import { isRequest } from '../transport/messages.ts';
import { ACCEPTED, answerOf, type HttpAnswer, refusal } from './answers.ts';
import { ChannelPool } from './pool.ts';
import { readPost } from './post.ts';

export interface HttpPost {
  headers: IncomingHttpHeaders;
  body: Buffer;
  /** Cancels the call, for instance when the client hangs up. */
  signal?: AbortSignal;
}

/**
 * Stateless HTTP for a host with its own routes and keys: one JSON-RPC message in, one JSON answer out, in any
 * protocol version. The host authenticates and reads the body first. Requests from web pages are refused.
 *
 * @example
 * const answerMcp = httpHandler(server);
 * const { status, body } = await answerMcp({ headers: request.headers, body: await buffer(request) }, context);
 */
export function httpHandler<Context>(
  server: Server<Context>,
): (post: HttpPost, context: Context) => Promise<HttpAnswer> {
  const pool = new ChannelPool(server);
  return async ({ headers, body, signal }, context) => {
    if (headers.origin !== undefined) return refusal(403, 'Requests from web pages are not served.');
    const post = readPost(headers, body);
    if ('status' in post) return post;
    const { era, message } = post;
    if (!isRequest(message)) return ACCEPTED;
    const reply = await pool.request({ era, canPush: false }, message, { context, signal, canStream: false });
    return answerOf(reply, era) as HttpAnswer;
  };
}
