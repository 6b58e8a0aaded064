import { isUtf8 } from 'node:buffer';
import type { IncomingHttpHeaders } from 'node:http';
import {
  classifyInboundRequest,
  isJsonContentType,
  type JSONRPCMessage,
  ProtocolErrorCode,
  type RequestId,
  SUPPORTED_PROTOCOL_VERSIONS,
  UnsupportedProtocolVersionError,
} from '@modelcontextprotocol/server';
import { dropNullParams, idOf } from '../transport/messages.ts';
import { MODERN_VERSION } from '../transport/protocol-server.ts';
import { parseJson } from '../values.ts';
import { failure, type HttpAnswer, refusal } from './answers.ts';
import { headerOf, mismatchedHeader } from './headers.ts';

export interface Post {
  era: 'legacy' | 'modern';
  message: JSONRPCMessage;
}

const HEADER_MISMATCH = -32020;

/** The message of a POST and its protocol era, or else the answer that refuses it. */
export function readPost(headers: IncomingHttpHeaders, body: Buffer): Post | HttpAnswer {
  if (!isJsonContentType(headers['content-type'])) return refusal(415, 'Content-Type must be application/json.');
  const message = isUtf8(body) ? dropNullParams(parseJson(body.toString())) : undefined;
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

  if (route.kind === 'modern' && route.messageKind === 'request') {
    const { revision = 'unknown' } = route.classification;
    if (revision !== MODERN_VERSION) return unsupportedVersion(id, revision, [MODERN_VERSION]);
    const header = mismatchedHeader(route.message, headers);
    if (header)
      return failure(400, id, { code: HEADER_MISMATCH, message: `The ${header} header must repeat the body's value.` });
  }
  if (route.kind === 'legacy' && route.reason === 'batch') {
    return failure(400, null, { code: ProtocolErrorCode.InvalidRequest, message: 'Send one message a request.' });
  }
  if (route.kind === 'legacy' && route.reason === 'no-claim') {
    if (versionHeader && !SUPPORTED_PROTOCOL_VERSIONS.includes(versionHeader)) {
      return unsupportedVersion(id, versionHeader, [MODERN_VERSION, ...SUPPORTED_PROTOCOL_VERSIONS]);
    }
  }
  return { era: route.kind, message: message as JSONRPCMessage };
}

const unsupportedVersion = (id: RequestId | null, requested: string, supported: string[]) =>
  failure(400, id, new UnsupportedProtocolVersionError({ requested, supported }));
