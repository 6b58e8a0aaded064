import type { OutgoingHttpHeaders } from 'node:http';
import { type ByteSource, SMALL_BYTES } from '@strongroom/vcon-store';
import { Problem } from '../problems.ts';
import { type HttpRequest, problemReply, type Reply } from './route.ts';

/** Stored bytes as a reply's body. Large ones are streamed. */
export async function bodyOf(source: ByteSource, start = 0, end = source.size): Promise<Reply['body']> {
  if (end - start <= SMALL_BYTES) return source.read(start, end);
  async function* chunks() {
    yield* source.stream(start, end);
  }
  return { size: end - start, chunks: chunks() };
}

/** Answers one `Range` of the bytes (RFC 9110, section 14). Several ranges, or a stale `If-Range`, get them all. */
export async function rangeReply(source: ByteSource, own: OutgoingHttpHeaders, request: HttpRequest): Promise<Reply> {
  const headers = { ...own, 'accept-ranges': 'bytes' };
  const isCurrent = (request.headers['if-range'] ?? own.etag) === own.etag;
  // Express refuses a suffix that is longer than the bytes, which asks for all of them (section 14.1.2).
  const isLongSuffix = Number(/^bytes=-(\d+)$/.exec(request.headers.range ?? '')?.[1]) > source.size;
  const ranges = isCurrent && !isLongSuffix ? request.range?.(source.size) : undefined;
  if (ranges === -1) return problemReply(new Problem('bad-range'), { 'content-range': `bytes */${source.size}` });
  const [range, another] = typeof ranges === 'object' && ranges.type === 'bytes' ? ranges : [];
  if (!range || another) return { status: 200, headers, body: await bodyOf(source) };
  return {
    status: 206,
    headers: { ...headers, 'content-range': `bytes ${range.start}-${range.end}/${source.size}` },
    body: await bodyOf(source, range.start, range.end + 1),
  };
}
