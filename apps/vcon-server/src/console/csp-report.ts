import { isObject } from '@strongroom/vcon';
import type { Request, Response } from 'express';
import { readUpTo } from '../byte-stream.ts';
import type { Config } from '../config/server.ts';
import type { Services } from '../context.ts';
import { openBody } from '../http/body.ts';
import type { Endpoint } from '../http/endpoint.ts';
import { problemReply, type Reply } from '../http/route.ts';
import { Problem } from '../problems.ts';

const MAX_BYTES = 16_384;
const MINUTE_MS = 60_000;

const SHAPES = new Map<string | undefined, (report: unknown) => boolean>([
  ['application/csp-report', isObject],
  ['application/reports+json', Array.isArray],
]);

/** Takes a browser's report that the page broke its policy. Reports are counted in the admin log, and none is kept. */
export function reportEndpoint({ config: { limits }, store }: Services): Endpoint {
  const secondsToWait = limiter(limits);

  async function take(request: Request, response: Response): Promise<Reply> {
    const fits = SHAPES.get(request.headers['content-type']?.split(';', 1)[0]?.trim().toLowerCase());
    if (!fits) throw new Problem('unsupported-media-type', `Send ${[...SHAPES.keys()].join(' or ')}.`);
    const sent = openBody(request, response, { bytes: MAX_BYTES, inflated: MAX_BYTES, seconds: limits.timeouts.read });
    const body = Buffer.isBuffer(sent) ? sent : await readUpTo(sent.chunks, MAX_BYTES);
    try {
      if (fits(JSON.parse(body.toString()))) return { status: 204 };
    } catch {
      // Refused below.
    }
    throw new Problem('bad-body', 'The body is not a report.');
  }

  return async (request, response) => {
    const wait = secondsToWait(request.socket.remoteAddress);
    // Anyone can send these, so what is past the limit must not cost a write.
    if (wait > 0) return { status: 429, headers: { 'retry-after': String(wait) } };
    const reply = await take(request, response).catch(problemReply);
    await store
      .log(null, '')
      .count({ action: 'csp_report', status: reply.status })
      .catch(() => {});
    return reply;
  };
}

/** Only addresses that were let in are remembered, so the map holds at most `csp_reports` entries. */
function limiter({ csp_reports, csp_reports_per_address }: Config['limits']) {
  let minute = { ends: 0, total: 0, byAddress: new Map<string, number>() };
  return (address = ''): number => {
    const now = performance.now();
    if (now >= minute.ends) minute = { ends: now + MINUTE_MS, total: 0, byAddress: new Map() };
    const sent = minute.byAddress.get(address) ?? 0;
    if (minute.total >= csp_reports || sent >= csp_reports_per_address) return Math.ceil((minute.ends - now) / 1000);
    minute.total += 1;
    minute.byAddress.set(address, sent + 1);
    return 0;
  };
}
