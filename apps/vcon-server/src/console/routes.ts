import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Services } from '../context.ts';
import type { Audience, Endpoint } from '../http/endpoint.ts';
import { problemReply } from '../http/route.ts';
import { explain } from '../log.ts';
import { reportEndpoint } from './csp-report.ts';

const TYPES = {
  'index.html': 'text/html; charset=utf-8',
  'console.js': 'text/javascript; charset=utf-8',
  'console.css': 'text/css; charset=utf-8',
  'icon.svg': 'image/svg+xml',
  'inter-latin-wght-normal.woff2': 'font/woff2',
};

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  'media-src blob:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // With no policy allowed, no string can ever become markup or script.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
  'report-uri /console/csp-report',
];

const HEADERS = {
  'content-security-policy': POLICY.join('; '),
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-frame-options': 'DENY',
};

const modules = createRequire(import.meta.url);

/** The console's routes, by path and method. None needs a key: the page is the same for everyone. */
export function consoleRoutes(services: Services, audience: Audience): [string, Map<string, Endpoint>][] {
  async function read(name: string): Promise<string | Buffer> {
    // package.json maps `#console/` to the build, wherever this module runs from.
    const bytes = await readFile(modules.resolve(`#console/${name}`));
    return name === 'index.html' ? bytes.toString().replace('"everyone"', `"${audience}"`) : bytes;
  }
  const file = (name: string, type: string) => () =>
    read(name).then(
      (body) => ({ status: 200, headers: { ...HEADERS, 'content-type': type }, body }),
      (error) => {
        services.log.error('cannot read the console', { error: explain(error) });
        return problemReply(error);
      },
    );
  const route = (method: string, path: string, endpoint: Endpoint): [string, Map<string, Endpoint>] => [
    `/console${path}`,
    new Map([[method, endpoint]]),
  ];

  return [
    route('GET', '', async () => ({ status: 308, headers: { ...HEADERS, location: '/console/' } })),
    route('POST', '/csp-report', reportEndpoint(services)),
    ...Object.entries(TYPES).map(([name, type]) =>
      route('GET', name === 'index.html' ? '/' : `/${name}`, file(name, type)),
    ),
  ];
}
