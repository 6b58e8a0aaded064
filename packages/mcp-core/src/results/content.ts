import type { ContentBlock, ReadResourceResult, ResourceLink } from '@modelcontextprotocol/server';

export type ResourceBody = { mimeType?: string } & ({ text: string } | { bytes: Uint8Array });

export class WithContent<Value = unknown> {
  readonly blocks: readonly ContentBlock[];
  readonly value: Value;

  constructor(blocks: readonly ContentBlock[], value: Value) {
    this.blocks = blocks;
    this.value = value;
  }
}

/**
 * A result made of content blocks. A `value` follows them as JSON, just as if it had been returned alone.
 *
 * @example
 * return withContent([image(png, 'image/png')], { width, height });
 */
export const withContent = <Value = undefined>(blocks: readonly ContentBlock[], value?: Value) =>
  new WithContent(blocks, value as Value);

export const text = (text: string): ContentBlock => ({ type: 'text', text });

export const image = (bytes: Uint8Array, mimeType: string): ContentBlock => ({
  type: 'image',
  data: toBase64(bytes),
  mimeType,
});

export const audio = (bytes: Uint8Array, mimeType: string): ContentBlock => ({
  type: 'audio',
  data: toBase64(bytes),
  mimeType,
});

export const embeddedResource = (uri: string, body: ResourceBody): ContentBlock => ({
  type: 'resource',
  resource: resourceContents(uri, body),
});

/** Points to a resource that the client reads if and when it wants the bytes. */
export const resourceLink = (link: Omit<ResourceLink, 'type'>): ContentBlock => ({ type: 'resource_link', ...link });

export function resourceContents(uri: string, body: ResourceBody): ReadResourceResult['contents'][number] {
  const { mimeType } = body;
  return 'text' in body ? { uri, mimeType, text: body.text } : { uri, mimeType, blob: toBase64(body.bytes) };
}

const toBase64 = ({ buffer, byteOffset, byteLength }: Uint8Array) =>
  Buffer.from(buffer, byteOffset, byteLength).toString('base64');
