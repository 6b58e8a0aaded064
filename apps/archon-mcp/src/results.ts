import { isUtf8 } from 'node:buffer';
import { invalidParameter } from '@strongroom/keymaster';
import { embeddedResource, withContent } from '@strongroom/mcp-core';
import type { WalletContext } from './tool.ts';

const DEFAULT_LENGTH = 65_536;

export interface Range {
  offset?: number | undefined;
  length?: number | undefined;
}

export const isRanged = ({ offset, length }: Range) => offset !== undefined || length !== undefined;

/** A vault item or dmail attachment has no DID of its own, so it is a fragment of its container's. */
export const itemUri = (did: string, name: string) => `${did}#${encodeURIComponent(name)}`;

/**
 * Bytes as an embedded resource: all of them, or the part asked for with the offset to go on from. Many clients drop
 * such a block, so text up to the inline limit is given as `text` too.
 */
export function bytesResult(
  { session, settings: { inlineLimit } }: WalletContext,
  uri: string,
  { name, mimeType, bytes }: { name: string; mimeType: string; bytes: Buffer },
  range: Range,
) {
  const { offset = 0, length = isRanged(range) ? DEFAULT_LENGTH : bytes.length } = range;
  if (offset > bytes.length) throw invalidParameter(`offset is past the end, which is at ${bytes.length}`);
  const part = bytes.subarray(offset, offset + length);
  const end = offset + part.length;

  const isText = inlineLimit > 0 && isUtf8(bytes) && !bytes.includes(0);
  const fits = part.length <= inlineLimit;
  if (isText && !fits) session.note(`To get this as text, read it in parts, with a length of at most ${inlineLimit}.`);
  return withContent([embeddedResource(uri, { mimeType, bytes: part })], {
    name,
    mimeType,
    ...(isRanged(range) && { bytes: bytes.length, offset, length: part.length }),
    ...(end < bytes.length && { nextOffset: end }),
    ...(isText && fits && { text: bytes.toString('utf8', characterStart(bytes, offset), characterStart(bytes, end)) }),
  });
}

/** Skips the rest of a character that began earlier, so that the texts of successive parts join up. */
function characterStart(utf8: Buffer, offset: number): number {
  const isContinuation = ((utf8[offset] ?? 0) & 0xc0) === 0x80;
  return isContinuation ? characterStart(utf8, offset + 1) : offset;
}
