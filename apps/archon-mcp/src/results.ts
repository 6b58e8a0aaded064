import { invalidParameter } from '@strongroom/keymaster';
import { embeddedResource, withContent } from '@strongroom/mcp-core';

const DEFAULT_LENGTH = 65_536;

export interface Range {
  offset?: number | undefined;
  length?: number | undefined;
}

export const isRanged = ({ offset, length }: Range) => offset !== undefined || length !== undefined;

/** A vault item or dmail attachment has no DID of its own, so it is a fragment of its container's. */
export const itemUri = (did: string, name: string) => `${did}#${encodeURIComponent(name)}`;

/** Bytes as an embedded resource: all of them, or the part asked for with the offset to go on from. */
export function bytesResult(uri: string, content: { name: string; mimeType: string; bytes: Uint8Array }, range: Range) {
  const { name, mimeType, bytes } = content;
  if (!isRanged(range)) return withContent([embeddedResource(uri, { mimeType, bytes })], { name, mimeType });

  const { offset = 0, length = DEFAULT_LENGTH } = range;
  if (offset > bytes.length) throw invalidParameter(`offset is past the end, which is at ${bytes.length}`);
  const part = bytes.subarray(offset, offset + length);
  const end = offset + part.length;
  return withContent([embeddedResource(uri, { mimeType, bytes: part })], {
    name,
    mimeType,
    bytes: bytes.length,
    offset,
    length: part.length,
    ...(end < bytes.length && { nextOffset: end }),
  });
}
