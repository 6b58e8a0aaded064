import { timingSafeEqual } from 'node:crypto';
import { sha256 } from '@strongroom/did-cid';
import type { RequestHandler } from 'express';

const LOOPBACK_NAMES = new Set(['127.0.0.1', 'localhost']);

/**
 * Any web page can send requests to loopback. Browsers mark theirs with `Origin` or `Sec-Fetch-Site`, and a page that
 * has pointed its own name at 127.0.0.1 still sends that name as `Host`.
 */
export const refuseBrowsers: RequestHandler = (request, response, next) => {
  const fromBrowser = request.get('origin') !== undefined || request.get('sec-fetch-site') !== undefined;
  if (!fromBrowser && LOOPBACK_NAMES.has(request.hostname)) return next();
  response.status(403).json({ error: 'This node answers only programs on this machine, not browsers' });
};

export function requireAdminKey(adminKey: string | undefined): RequestHandler {
  return (request, response, next) => {
    if (!adminKey) response.status(403).json({ error: 'Start the node with ARCHON_ADMIN_API_KEY to use this route' });
    else if (timingSafeEqual(sha256(request.get('x-archon-admin-key') ?? ''), sha256(adminKey))) next();
    else response.status(401).json({ error: 'X-Archon-Admin-Key is missing or wrong' });
  };
}
