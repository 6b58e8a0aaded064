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
