/// <reference lib="es2024.string" />
import { parseUuid } from '@strongroom/vcon';
import { isId, isPeriod, type SentVcon } from '@strongroom/vcon-store';
import * as z from 'zod';

export const Uuid = z
  .string()
  .refine(parseUuid, 'must be a uuid, as 8-4-4-4-12 hexadecimal digits')
  .toLowerCase()
  .describe("The vCon's uuid.");

export const VersionId = z
  .string()
  .refine(isId, 'must be a version id, as 32 lower-case hexadecimal digits')
  .describe('A version id.');

/** A malformed id is an unknown one, which the store reports. */
export const TenantId = z.string().describe("The tenant's id.");
export const KeyId = z.string().describe("The key's id: the 16 digits after vcs_ in its token.");

export const Period = z.string().refine(isPeriod, 'must be a number of years, months or days, such as 7y, 18m or 90d');

export const Party = z
  .string()
  .optional()
  .describe("One party's phone number, however punctuated, or address, or words of the name.");

export const OmitMedia = z
  .boolean()
  .optional()
  .describe('True leaves inline recordings and files out, with a note of the size in place of each.');

export const Time = z.string().meta({ format: 'date-time' });

/** An offset into a text or a list, or the seq of an audit record. */
export const NumericCursor = z
  .string()
  .regex(/^\d{1,15}$/, 'expected the next_cursor of an earlier page')
  .optional()
  .describe('The next_cursor of the page before. Leave it out for the first page.');

/** The store judges the range, so that a tool and its route both answer `bad-query`. */
export const limit = (most: number, usual: number) =>
  z.int().min(0).optional().describe(`The most rows to return: 1 to ${most}, or ${usual} if left out.`);

/** Some clients parse any argument that looks like JSON. What they send is kept, unless parsing may have changed it. */
export function asText(sent: unknown, context: z.RefinementCtx): unknown {
  if (typeof sent !== 'object' || sent === null) return sent;
  try {
    return JSON.stringify(sent, (_, value) => {
      if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) throw new RangeError();
      return value;
    });
  } catch {
    context.addIssue('holds a number past 2^53 or nests too deeply to be kept exactly; send its JSON text as a string');
    return z.NEVER;
  }
}

export const VconText = z
  .preprocess(
    asText,
    z.string().refine((text) => text.isWellFormed(), 'holds half of a surrogate pair, which UTF-8 cannot'),
  )
  .nonoptional()
  .transform((text): SentVcon => ({ bytes: Buffer.from(text) }))
  .describe("The vCon's JSON text, which is stored byte for byte. It must have a uuid.");
