import * as z from 'zod';
import { readCertificates, readSecretLine } from './files.ts';
import { readSettings } from './toml.ts';

/** How a command reaches a running server. */
export interface ClientConfig {
  /** The server's `/mcp`. */
  url: URL;
  token: string;
  /** Certificates to trust in place of the usual roots. */
  ca?: Buffer;
}

const McpUrl = z
  .url({ protocol: /^https$/, error: 'must start with https://, as in "https://vcon.example.com:8443/mcp"' })
  .transform((text) => new URL(text))
  .refine((url) => url.pathname !== '/', 'must end in /mcp')
  .refine((url) => !url.username && !url.password, 'must not hold a user or password; the key belongs in `key_file`');

export function readClientConfig(file: string): ClientConfig {
  const { url, key_file, ca } = readSettings(file, (path) =>
    z.strictObject({ url: McpUrl, key_file: path, ca: path.optional() }),
  );
  const token = readSecretLine('key_file', key_file);
  if (!/^[\w-]+$/.test(token)) throw new Error(`key_file: ${key_file} must hold one token (vcs_...) and nothing else.`);
  return { url, token, ca: ca === undefined ? undefined : readCertificates('ca', ca) };
}
