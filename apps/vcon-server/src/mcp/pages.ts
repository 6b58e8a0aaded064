import { type Fence, type PageRequest, pageOfRows, pageOfText } from '@strongroom/mcp-core';
import type { OpenVersion } from '@strongroom/vcon-store';

export const FENCE: Fence = {
  label: 'untrusted-vcon-data',
  provenance:
    "Text between the untrusted-vcon-data markers was written by the vCon's producer or by an administrator, not by vcon-server.",
};

/** A default page that fits within every client's limit on a tool's result. */
export const SMALL_PAGE_BYTES = 24 * 1024;

const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

export const sourceOf = (bytes: Buffer) => ({
  size: bytes.length,
  read: (start: number, end: number) => bytes.subarray(start, end),
});

/** A page of a version's JSON text. It starts after any byte order mark, which JSON parsers refuse. */
export async function pageOfVcon(opened: OpenVersion, request: PageRequest & { omit_media?: boolean }, beside = {}) {
  const { uuid, version, gzip } = opened;
  const text = request.omit_media ? sourceOf(await opened.textWithoutMedia()) : opened.text;
  const marked = !Number(request.cursor) && BYTE_ORDER_MARK.equals(await text.read(0, BYTE_ORDER_MARK.length));
  const start = marked ? { ...request, cursor: String(BYTE_ORDER_MARK.length) } : request;
  return pageOfText(start, {
    name: 'vcon',
    text,
    beside: { uuid, version, gzip, ...(request.omit_media && { media_omitted: true }), ...beside },
  });
}

/** A page of rows that hold fenced text. It carries `provenance` even when it is empty. */
export function pageOfFencedRows(request: PageRequest, name: string, rows: readonly object[]) {
  return pageOfRows(request, { name, rows, beside: { provenance: FENCE.provenance } });
}
