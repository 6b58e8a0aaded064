// What vaults, dmails and polls have in common: the last two are vaults underneath.
import type { Items, OpenedItem } from '@strongroom/keymaster/vaults';
import { z } from 'zod';
import { newAsset } from '../arguments.ts';
import { decodeInline } from '../inline.ts';
import { bytesResult, itemUri, type Range } from '../results.ts';
import type { WalletContext } from '../tool.ts';

export const newVault = {
  ...newAsset,
  secretMembers: z.boolean().optional().describe('Hide the list of members from the members themselves.'),
};

export const summary = z.boolean().optional().describe("Give only each one's type, size and date. Much shorter.");

export function itemList(items: Items, summarised = false) {
  if (!summarised) return items;
  return Object.fromEntries(
    Object.entries(items).map(([name, { type, bytes, added }]) => [name, { type, bytes, added }]),
  );
}

export const itemResult = (context: WalletContext, item: OpenedItem | null, range: Range) =>
  item && bytesResult(context, itemUri(item.did, item.name), item, range);

export function itemFile(content: Parameters<typeof decodeInline>[0], defaultName: string) {
  return { ...decodeInline(content), name: content.name ?? defaultName };
}
