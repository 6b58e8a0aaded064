import type { IncomingHttpHeaders } from 'node:http';
import { type JSONRPCRequest, PROTOCOL_VERSION_META_KEY } from '@modelcontextprotocol/server';

/** The parameter that `Mcp-Name` repeats, by method. */
const NAMED_BY = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
]);

const ENCODED = /^=\?base64\?(.*)\?=$/;
const HEADER_SAFE = /^[!-~](?:[ -~]*[!-~])?$/;

/** What protocol 2026-07-28 repeats from a request's body in its headers. Empty for a request of an older version. */
function mirroredValues({ method, params }: JSONRPCRequest): [header: string, value: string][] {
  const version = params?._meta?.[PROTOCOL_VERSION_META_KEY];
  if (typeof version !== 'string') return [];
  const name = params?.[NAMED_BY.get(method) ?? ''];
  const values = { 'mcp-protocol-version': version, 'mcp-method': method };
  return Object.entries(typeof name === 'string' ? { ...values, 'mcp-name': name } : values);
}

export function mirroredHeaders(request: JSONRPCRequest): Record<string, string> {
  const encode = (value: string) =>
    HEADER_SAFE.test(value) && !ENCODED.test(value) ? value : `=?base64?${Buffer.from(value).toString('base64')}?=`;
  return Object.fromEntries(mirroredValues(request).map(([header, value]) => [header, encode(value)]));
}

/** The first of those headers that is missing or says something else than the body. */
export function mismatchedHeader(request: JSONRPCRequest, headers: IncomingHttpHeaders): string | undefined {
  const decode = (value: string | undefined) =>
    value?.replace(ENCODED, (_, base64: string) => Buffer.from(base64, 'base64').toString());
  return mirroredValues(request).find(([header, value]) => decode(headerOf(headers, header)) !== value)?.[0];
}

export const headerOf = (headers: IncomingHttpHeaders, name: string) => headers[name]?.toString();
