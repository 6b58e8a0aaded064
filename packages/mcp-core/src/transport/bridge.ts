import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import {
  isJSONRPCNotification,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type JSONRPCResponse,
  type RequestId,
} from '@modelcontextprotocol/server';
import { createParser } from 'eventsource-parser';
import { mirroredHeaders } from '../http/headers.ts';
import { Redactor } from '../redactor.ts';
import { isRecord, messageOf, parseJson } from '../values.ts';
import { LineTransport } from './line-transport.ts';
import { cancelledBy, errorResponse, isRequest, SERVER_ERROR } from './messages.ts';
import { claimStdio } from './stdio.ts';

export interface BridgeOptions {
  /** An endpoint that needs no session. */
  url: string | URL;
  /** Sent as the bearer token, and kept out of every error. */
  token: string;
  /** PEM certificates to trust in place of the system's. */
  ca?: string | Buffer | undefined;
}

/** How long the server may stay silent. The first request decides whether we start, so it gets less. */
const SILENCE_MS = 120_000;
const FIRST_SILENCE_MS = 10_000;

/**
 * Serves a remote server on standard input and output, passing requests and answers through unchanged. Rejects if the
 * server cannot be reached or refuses the token at the start; after that, an outage fails only the calls that meet it.
 * Resolves at the end of the input.
 */
export async function bridgeStdio({ url, token, ca }: BridgeOptions): Promise<void> {
  const endpoint = new URL(url);
  const { Agent, request: send } = await (endpoint.protocol === 'https:' ? import('node:https') : import('node:http'));
  // The timeout lets the agent retire an idle connection just before the server says it will.
  const agent = new Agent({ keepAlive: true, timeout: SILENCE_MS, ca });
  const redactor = new Redactor();
  redactor.add(token);
  const sentWithAll: Record<string, string> = {
    authorization: `Bearer ${token}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };

  let transport: LineTransport | undefined;

  async function forward(request: JSONRPCRequest, timeout: number, signal?: AbortSignal): Promise<JSONRPCResponse> {
    const fail = (message: string, data?: unknown) =>
      errorResponse(request.id, { code: SERVER_ERROR, message: redactor.redact(message), data });
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const headers = { ...sentWithAll, ...mirroredHeaders(request) };
        const outgoing = send(endpoint, { method: 'POST', agent, headers, timeout, signal }, resolve);
        outgoing.on('timeout', () => outgoing.destroy(new Error(`silent for ${timeout / 1000} s`)));
        outgoing.on('error', reject).end(JSON.stringify(request));
      });
      const answer = response.headers['content-type']?.startsWith('text/event-stream')
        ? await readEvents(response, (notification) => void transport?.send(notification))
        : await json(response).catch(() => undefined);
      if (isRecord(answer) && answer.jsonrpc === '2.0' && answer.id === request.id) return answer as JSONRPCResponse;
      return fail(`${endpoint.href} answered HTTP ${response.statusCode}${reasonIn(answer)}`, answer);
    } catch (error) {
      // A name with several addresses fails with an empty message and only a code.
      const cause = messageOf(error) || (isRecord(error) && error.code);
      return fail(`No answer from ${endpoint.href}: ${cause}`);
    }
  }

  try {
    const greeting = await forward({ jsonrpc: '2.0', id: 0, method: 'ping' }, FIRST_SILENCE_MS);
    if ('error' in greeting) throw new Error(greeting.error.message);

    transport = new LineTransport(claimStdio(redactor));
    const running = new Map<RequestId | null, AbortController>();
    transport.onmessage = async (message) => {
      running.get(cancelledBy(message))?.abort();
      if (!isRequest(message)) return;
      const call = new AbortController();
      running.set(message.id, call);
      const answer = await forward(message, SILENCE_MS, call.signal);
      running.delete(message.id);
      if (message.method === 'initialize' && 'result' in answer) {
        sentWithAll['mcp-protocol-version'] = String(answer.result.protocolVersion);
      }
      if (!call.signal.aborted) await transport?.send(answer);
    };
    await transport.start();
    await transport.closed;
  } finally {
    agent.destroy();
  }
}

/** Passes on the notifications of an event stream, and gives the answer that ends it. */
async function readEvents(response: IncomingMessage, notify: (message: JSONRPCMessage) => void): Promise<unknown> {
  let answer: unknown;
  const parser = createParser({
    onEvent({ data }) {
      const message = parseJson(data);
      if (isJSONRPCNotification(message)) notify(message);
      else answer = message;
    },
  });
  for await (const chunk of response.setEncoding('utf8')) parser.feed(chunk);
  return answer;
}

/** The words of a problem document or a JSON-RPC error. */
function reasonIn(answer: unknown): string {
  if (!isRecord(answer)) return ' without JSON';
  const reason = answer.detail ?? answer.title ?? (isRecord(answer.error) ? answer.error.message : undefined);
  return typeof reason === 'string' ? `: ${reason}` : '';
}
