import { lookup } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { NetworkError } from '../errors.ts';
import { exchange, type HttpReply, type HttpRequest } from './http.ts';

const TIMEOUT_MS = 10_000;
const MAX_BYTES = 20 * 2 ** 20;
const MAX_REDIRECTS = 3;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** IPv4 addresses written as IPv6 count as what they stand for. */
export const isPublicAddress = (address: string) => ipaddr.process(address).range() === 'unicast';

/**
 * The only way to a host that a tool argument or a stranger's document names. It speaks https to public addresses,
 * checking the address that it connects to on every hop. The user's own node is exempt.
 */
export class Outbound {
  readonly #nodeOrigin: string;
  readonly #allowPrivateHosts: boolean;

  constructor(nodeOrigin: string, allowPrivateHosts: boolean) {
    this.#nodeOrigin = nodeOrigin;
    this.#allowPrivateHosts = allowPrivateHosts;
  }

  /** Where a domain is served: over https, unless it is the host of a node that the user reaches by http. */
  originOf(domain: string): string {
    return this.#nodeOrigin === `http://${domain}` ? this.#nodeOrigin : `https://${domain}`;
  }

  /** Only a GET without headers follows redirects, so that no body or token goes where the caller did not send it. */
  async request(target: string, request: HttpRequest = {}): Promise<HttpReply> {
    const follows = (request.method ?? 'GET') === 'GET' && !request.headers;
    let url = parseUrl(target);
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const reply = await exchange(url, {
        timeoutMs: TIMEOUT_MS,
        maxBytes: MAX_BYTES,
        ...request,
        ...this.#guard(url),
      });
      if (!follows || !REDIRECTS.has(reply.status) || !reply.headers.location) return reply;
      url = parseUrl(reply.headers.location, url);
    }
    throw new NetworkError('bad-answer', `${url.origin} redirects too often`);
  }

  #guard(url: URL): { lookup?: LookupFunction; agent?: false } {
    if (url.origin === this.#nodeOrigin) return {};
    if (url.protocol === 'http:' && !this.#allowPrivateHosts) throw forbidden(url, 'it is not https');
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const refusal = isIP(host) && this.#refusalFor(url, host);
    if (refusal) throw refusal;
    return {
      // A pooled connection would skip the lookup, and with it the check.
      agent: false,
      lookup: (hostname, options, done) =>
        lookup(hostname, options, (error, found, family) => {
          if (error) return done(error, found, family);
          const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
          done(addresses.map((address) => this.#refusalFor(url, address)).find(Boolean) ?? null, found, family);
        }),
    };
  }

  #refusalFor(url: URL, address: string): NetworkError | undefined {
    if (isPublicAddress(address)) return url.protocol === 'https:' ? undefined : forbidden(url, 'it is not https');
    if (this.#allowPrivateHosts) return undefined;
    return forbidden(url, 'it is a private address. Set ARCHON_ALLOW_PRIVATE_HOSTS=true to allow those');
  }
}

const forbidden = (url: URL, reason: string) =>
  new NetworkError('forbidden', `Refusing to contact ${url.origin}: ${reason}`);

function parseUrl(text: string, base?: URL): URL {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  if (url?.protocol === 'https:' || url?.protocol === 'http:') return url;
  throw new NetworkError('forbidden', `Not an https URL: ${text.slice(0, 200)}`);
}
