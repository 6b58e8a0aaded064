import { invalidParameter } from '../errors.ts';

export interface Address {
  name: string;
  domain: string;
  address: string;
}

/** A host with its port, from a bare domain or a URL. */
export function parseDomain(text: string): string {
  const trimmed = text.trim();
  const url = trimmed.includes('://') ? trimmed : `https://${trimmed}`;
  const host = URL.canParse(url) && new URL(url).host;
  if (!host) throw invalidParameter('domain');
  return host.toLowerCase();
}

export function parseAddress(text: string): Address {
  const [, name, host] = /^([^@\s]+)@([^@\s/?#\\]+)$/.exec(text.trim().toLowerCase()) ?? [];
  if (!name || !host) throw invalidParameter('address');
  const domain = parseDomain(host);
  return { name, domain, address: `${name}@${domain}` };
}
