import { createAsset } from '@strongroom/keymaster';
import { cloneAsset, editData, getAsset, getProperty, listAssets, transferAsset } from '@strongroom/keymaster/assets';
import { z } from 'zod';
import { jsonObject, newAsset, newOwnedAsset, ownId, ref, version } from '../arguments.ts';
import { confirm } from '../guards.ts';
import { done, tool } from '../tool.ts';
import { transferQuestion } from './questions.ts';

const id = ref('The asset');
const key = z.string().describe('The name of a top-level member.');

const reader = (name: string, description: string) =>
  tool({
    name,
    description,
    effect: 'read',
    provenance: 'block',
    keywords: 'read show record content',
    input: z.object({ id, ...version }),
    run: ({ id, ...options }, { session }) => getAsset(session, id, options),
  });

export const assetTools = [
  tool({
    name: 'archon_create_asset',
    description: 'Creates an empty public asset, to be filled with archon_set_property, and returns its DID.',
    effect: 'write',
    keywords: 'new blank',
    input: z.object(newOwnedAsset),
    run: (options, { session }) => createAsset(session, {}, options),
  }),
  tool({
    name: 'archon_create_asset_json',
    description:
      'Publishes a JSON object of up to about 64 KB as an asset, and returns its DID. ' +
      'Anyone can read it, for good: keep secrets in a vault.',
    effect: 'write',
    keywords: 'new store save record document',
    input: z.object({ data: jsonObject('The content.'), ...newOwnedAsset }),
    run: ({ data, ...options }, { session }) => createAsset(session, data, options),
  }),
  reader('archon_get_asset', "Gives an asset's JSON data. For a file's bytes, use archon_get_asset_file."),
  reader('archon_get_asset_json', "Gives an asset's JSON data, exactly as archon_get_asset does."),
  tool({
    name: 'archon_update_asset_json',
    description: "Sets top-level members of an asset's data and keeps the others. A null removes its member.",
    effect: 'write',
    keywords: 'edit change merge record',
    input: z.object({ id, data: jsonObject('The members to set.') }),
    run: ({ id, data }, { session }) => done(editData(session, id, data)),
  }),
  tool({
    name: 'archon_get_property',
    description: 'Gives one member of the data of an asset or ID, or nothing if it has none by that name.',
    effect: 'read',
    provenance: 'block',
    keywords: 'read field attribute value',
    input: z.object({ id: ref('The asset or ID'), key }),
    run: ({ id, key }, { session }) => getProperty(session, id, key),
  }),
  tool({
    name: 'archon_set_property',
    description: 'Sets or removes one member of the public data of an asset or ID.',
    effect: 'write',
    keywords: 'edit change field attribute profile',
    input: z.object({
      id: ref('The asset or ID'),
      key,
      value: z.unknown().optional().describe('Any JSON value. Null, or no value, removes the member.'),
    }),
    run: ({ id, key, value = null }, { session }) => done(editData(session, id, { [key]: value })),
  }),
  tool({
    name: 'archon_list_assets',
    description: 'Lists the DIDs of all that an ID owns, oldest first.',
    effect: 'read',
    keywords: 'my things files documents inventory',
    input: z.object({ owner: ownId('The owner') }),
    run: ({ owner }, { session }) => listAssets(session.as(owner)),
  }),
  tool({
    name: 'archon_clone_asset',
    description: "Copies anyone's asset into a new one that the current ID owns, and returns its DID.",
    effect: 'write',
    keywords: 'duplicate fork',
    input: z.object({ id, ...newAsset }),
    run: ({ id, ...options }, { session }) => cloneAsset(session, id, options),
  }),
  tool({
    name: 'archon_transfer_asset',
    description: 'Hands an asset to another identity. From then on, only the new owner can change or return it.',
    effect: 'destructive',
    idempotent: true,
    keywords: 'give ownership hand over',
    guard: confirm('This wallet gives up control of the asset.', transferQuestion),
    input: z.object({ id, controller: ref('The new owner') }),
    run: ({ id, controller }, { session }) => done(transferAsset(session, id, controller)),
  }),
];
