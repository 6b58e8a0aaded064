import { invalidParameter } from '@strongroom/keymaster';
import { z } from 'zod';

/** Any DID, however the user names it. @example ref('The group') */
export const ref = (what: string) => z.string().describe(`${what}: a DID, alias, ID name or name@domain.`);

/** One of the wallet's own IDs. Pass it to `session.as`. @example ownId('The ID to act as') */
export const ownId = (what: string) =>
  z.string().optional().describe(`${what}, by name or DID. Default: the current ID.`);

export const jsonObject = (description: string) => z.record(z.string(), z.unknown()).describe(description);

export const alias = z.string().optional().describe('A local name for the new DID, up to 32 characters.');

export const registry = z.string().optional().describe('The registry to record it on, if not the default.');

export const validUntil = z.string().optional().describe('When it expires, as an ISO 8601 time.');

/** For every tool that makes an asset. */
export const newAsset = { alias, registry };

/** The same, where the caller also chooses an owner and a lifetime. */
export const newOwnedAsset = { ...newAsset, controller: ownId('The ID that owns it'), validUntil };

/** Which version of a DID to read. Here `confirm` is Archon's resolution option, not a guard. */
export const version = {
  confirm: z.boolean().optional().describe('Ignore changes that the registry has not confirmed.'),
  verify: z.boolean().optional().describe('Check every signature in the history.'),
  versionTime: z.string().optional().describe('Read the version in force at this ISO 8601 time.'),
  versionSequence: z.int().optional().describe('Read this version, counting from 1.'),
};

/** For `bytesResult`. */
export const range = {
  offset: z.int().min(0).optional().describe('To read a part: the first byte, counting from 0.'),
  length: z.int().min(1).optional().describe('To read a part: how many bytes. Default with offset: 65536.'),
};

/** Content given in the call itself. Read it with `decodeInline`. */
export const inline = (description: string) =>
  z
    .object({
      name: z.string().optional().describe('Its name.'),
      mimeType: z.string().optional().describe('Its media type, used when the bytes do not show one.'),
      encoding: z.enum(['base64', 'utf8']).optional().describe('Default: base64. Use utf8 for plain text.'),
      data: z.string().describe('The content, up to 10 MiB once decoded.'),
    })
    .describe(description);

/** The content of an `inline` argument. Node's decoders skip or replace what they do not understand; this refuses. */
export function decodeInline({ name, mimeType, encoding, data }: z.infer<ReturnType<typeof inline>>) {
  if (encoding === 'utf8') {
    if (/\p{Surrogate}/u.test(data)) throw invalidParameter('data holds half of a surrogate pair');
    return { name, mimeType, bytes: Buffer.from(data) };
  }
  const bytes = Buffer.from(data, 'base64');
  const unpadded = data.replace(/[\r\n]+/g, '').replace(/={1,2}$/, '');
  if (unpadded !== bytes.toString('base64').replace(/=+$/, '') && unpadded !== bytes.toString('base64url')) {
    throw invalidParameter('data is not base64. For plain text, set "encoding" to "utf8"');
  }
  return { name, mimeType, bytes };
}
