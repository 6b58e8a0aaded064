import { isIPv6 } from 'node:net';
import * as z from 'zod';

export interface Address {
  host: string;
  port: number;
}

export const Address = z.string().transform((text, context): Address => {
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([^:\s/]+)):(\d{1,5})$/.exec(text) ?? [];
  const host = bracketed ?? plain;
  if (host && Number(port) <= 65535) return { host, port: Number(port) };
  context.addIssue({ code: 'custom', message: 'must be an address and a port, such as 127.0.0.1:8443 or [::]:8443' });
  return z.NEVER;
});

export function formatAddress({ host, port }: Address): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
