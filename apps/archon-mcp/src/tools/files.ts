import { createFile, fileBytes, fileInfo, updateFile } from '@strongroom/keymaster/files';
import { image, resourceLink, withContent } from '@strongroom/mcp-core';
import { z } from 'zod';
import { newOwnedAsset, range, ref } from '../arguments.ts';
import { decodeInline, inline } from '../inline.ts';
import { bytesResult, isRanged } from '../results.ts';
import { done, tool } from '../tool.ts';

const id = ref('The asset');

const creator = (kind: 'file' | 'image', description: string, keywords: string) =>
  tool({
    name: `archon_create_asset_${kind}`,
    description,
    effect: 'write',
    keywords,
    input: z.object({ file: inline(`The ${kind}.`), ...newOwnedAsset }),
    run: ({ file, ...options }, { session }) => createFile(session, kind, decodeInline(file), options),
  });

const updater = (kind: 'file' | 'image', keywords: string) =>
  tool({
    name: `archon_update_asset_${kind}`,
    description: `Replaces the ${kind} of an asset. It keeps its name unless given another; earlier versions stay public.`,
    effect: 'write',
    keywords,
    input: z.object({ id, file: inline(`The new ${kind}.`) }),
    run: ({ id, file }, { session }) => done(updateFile(session, kind, id, decodeInline(file))),
  });

export const fileTools = [
  creator(
    'file',
    'Publishes a file as an asset and returns its DID. It is not encrypted: keep private files in a vault.',
    'upload store save document pdf',
  ),
  creator(
    'image',
    'Publishes an image as an asset, with its dimensions, and returns its DID. It is not encrypted.',
    'upload store picture photo avatar',
  ),
  tool({
    name: 'archon_get_asset_file',
    description:
      "Gives a file asset's bytes, or null if the DID is not a file. A large file comes as a resource link: " +
      'follow it, or read parts with offset and length.',
    effect: 'read',
    provenance: 'member',
    keywords: 'download read open document',
    input: z.object({ id, ...range }),
    async run({ id, ...part }, context) {
      const {
        session,
        settings: { inlineLimit },
      } = context;
      const file = await fileInfo(session, id);
      if (!file) return null;
      const { did, name, mimeType, size } = file;
      const isSmall = inlineLimit > 0 && size !== undefined && size <= inlineLimit;
      if (isSmall || isRanged(part))
        return bytesResult(context, did, { ...file, bytes: await fileBytes(session, file) }, part);
      return withContent([resourceLink({ uri: did, name, mimeType, size })], {
        name,
        mimeType,
        bytes: size,
        linked: true,
      });
    },
  }),
  tool({
    name: 'archon_get_asset_image',
    description: 'Shows an image asset, with its name and dimensions, or gives null if the DID is not an image.',
    effect: 'read',
    provenance: 'member',
    keywords: 'view see picture photo avatar',
    input: z.object({ id }),
    async run({ id }, { session }) {
      const file = await fileInfo(session, id);
      if (!file?.image) return null;
      const { name, mimeType } = file;
      return withContent([image(await fileBytes(session, file), mimeType)], { name, mimeType, image: file.image });
    },
  }),
  updater('file', 'upload overwrite new version document'),
  updater('image', 'upload overwrite picture photo avatar'),
];
