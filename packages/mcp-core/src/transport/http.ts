import { isUtf8 } from 'node:buffer';
import type { IncomingHttpHeaders } from 'node:http';
import {
  classifyInboundRequest,
  isJsonContentType,
  type JSONRPCRequest,
  ProtocolErrorCode,
  type RequestId,
  SUPPORTED_PROTOCOL_VERSIONS,
  UnsupportedProtocolVersionError,
} from '@modelcontextprotocol/server';
import type { Server } from '../server.ts';
import { parseJson } from '../values.ts';
import { encodeResponse } from './encode.ts';
import { headerOf, mismatchedHeader } from './headers.ts';
import { errorResponse, idOf, type RpcError, SERVER_ERROR } from './messages.ts';
import { MODERN_VERSION } from './protocol-server.ts';
import { SharedChannel } from './shared-channel.ts';

export interface HttpPost {
  headers: IncomingHttpHeaders;
  body: Buffer;
  /** Cancels the call, for instance when the client hangs up. */
  signal?: AbortSignal;
}

export interface HttpAnswer {
  status: number;
  /** To be sent as `application/json`. The answer to a notification has none. */
  body?: Buffer;
}

const HEADER_MISMATCH = -32020;

/** From 2026-07-28 on, these errors have an HTTP status of their own. All others travel in a 200. */
const MODERN_STATUS = new Map<number, number>([
  [ProtocolErrorCode.MethodNotFound, 404],
  [ProtocolErrorCode.MissingRequiredClientCapability, 400],
]);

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
  const legacy = new SharedChannel(server, 'legacy');
  const modern = new SharedChannel(server, 'modern');

  return async ({ headers, body, signal }, context) => {
    if (headers.origin !== undefined) return refusal(403, 'Requests from web pages are not served.');
    if (!isJsonContentType(headers['content-type'])) return refusal(415, 'Content-Type must be application/json.');
    const message = isUtf8(body) ? parseJson(body.toString()) : undefined;
    if (message === undefined) {
      return failure(400, null, { code: ProtocolErrorCode.ParseError, message: 'The body is not JSON in UTF-8.' });
    }

    const id = idOf(message);
    const versionHeader = headerOf(headers, 'mcp-protocol-version');
    const route = classifyInboundRequest({
      httpMethod: 'POST',
      body: message,
      protocolVersionHeader: versionHeader,
      mcpMethodHeader: headerOf(headers, 'mcp-method'),
    });
    if (route.kind === 'reject') return failure(route.httpStatus, id, route);

    if (route.kind === 'modern') {
      if (route.messageKind === 'notification') return { status: 202 };
      const { revision = 'unknown' } = route.classification;
      if (revision !== MODERN_VERSION) return unsupportedVersion(id, revision, [MODERN_VERSION]);
      const header = mismatchedHeader(route.message, headers);
      if (header) {
        return failure(400, id, {
          code: HEADER_MISMATCH,
          message: `The ${header} header must repeat the body's value.`,
        });
      }
      const response = await modern.exchange(route.message, context, signal);
      const status = ('error' in response && MODERN_STATUS.get(response.error.code)) || 200;
      return { status, body: encodeResponse(response) };
    }

    if (route.reason === 'notification' || route.reason === 'response') return { status: 202 };
    if (route.reason === 'batch') {
      return failure(400, null, { code: ProtocolErrorCode.InvalidRequest, message: 'Send one message a request.' });
    }
    if (route.reason !== 'initialize' && versionHeader && !SUPPORTED_PROTOCOL_VERSIONS.includes(versionHeader)) {
      return unsupportedVersion(id, versionHeader, [MODERN_VERSION, ...SUPPORTED_PROTOCOL_VERSIONS]);
    }
    return { status: 200, body: encodeResponse(await legacy.exchange(message as JSONRPCRequest, context, signal)) };
  };
}

function failure(status: number, id: RequestId | null, error: RpcError): HttpAnswer {
  return { status, body: Buffer.from(JSON.stringify(errorResponse(id, error))) };
}

export const refusal = (status: number, message: string) => failure(status, null, { code: SERVER_ERROR, message });

const unsupportedVersion = (id: RequestId | null, requested: string, supported: string[]) =>
  failure(400, id, new UnsupportedProtocolVersionError({ requested, supported }));
