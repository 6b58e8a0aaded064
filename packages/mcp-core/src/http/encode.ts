import type { JSONRPCResponse } from '@modelcontextprotocol/server';
import { wellFormed } from '../transport/messages.ts';

const END = Buffer.from('}}');

export const encodeMessage = (message: object) => Buffer.from(wellFormed(JSON.stringify(message)));

/**
 * An answer as UTF-8. A tool's object is sent twice, as JSON text and as `structuredContent`. This reuses the text for
 * both, escaped for the first and verbatim for the second, which halves the cost of a large page.
 */
export function encodeResponse(response: JSONRPCResponse): Buffer {
  if (!('result' in response)) return encodeMessage(response);
  const { content, structuredContent, ...others } = response.result;
  const text: unknown = structuredContent && Array.isArray(content) && content.length === 1 && content[0].text;
  if (typeof text !== 'string' || wellFormed(text) !== text) return encodeMessage(response);

  const json = Buffer.from(text);
  // Read as Latin-1, the bytes of other characters pass through unchanged.
  const escaped = json.toString('latin1').replaceAll('\\', '\\\\').replaceAll('"', '\\"');
  const rest = JSON.stringify(others).slice(1, -1);
  return Buffer.concat([
    Buffer.from(`{"jsonrpc":"2.0","id":${JSON.stringify(response.id)},"result":{${rest}${rest && ','}`),
    Buffer.from(`"content":[{"type":"text","text":"${escaped}"}],"structuredContent":`, 'latin1'),
    json,
    END,
  ]);
}
