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

const TOKEN = /^[\w-]+$/;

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
  if (!TOKEN.test(token)) throw new Error(`key_file: ${key_file} must hold one token (vcs_...) and nothing else.`);
  return { url, token, ca: ca === undefined ? undefined : readCertificates('ca', ca) };
}

/** The same settings as the MCP bundle's host gives them. Messages use the names that its form shows. */
export function clientConfigFrom(env: NodeJS.ProcessEnv): ClientConfig {
  const url = McpUrl.safeParse(env.VCON_SERVER_URL?.trim());
  if (!url.success) throw new Error(`The address ${url.error.issues[0]?.message}.`);
  const token = env.VCON_SERVER_TOKEN?.trim() ?? '';
  if (!TOKEN.test(token)) throw new Error('The API key must be one token (vcs_...) and nothing else.');
  const ca = env.VCON_SERVER_CA ? readCertificates('The certificate', env.VCON_SERVER_CA) : undefined;
  return { url: url.data, token, ca };
}
