import * as z from 'zod';
import type { Context } from '../context.ts';
import { rangeReply } from '../http/bytes.ts';
import { jsonTextReply } from '../http/route.ts';
import { etag } from '../http/vcon-media.ts';
import { Problem } from '../problems.ts';
import { operation } from './operation.ts';
import { Uuid, VersionId } from './schemas.ts';

// These routes answer only the part that their audit action names. Whatever answers the whole vCon is a `read`.

const Part = z.enum(['subject', 'parties', 'analysis', 'dialog', 'links', 'all']);

const AUDIO = { 'audio/*': z.unknown() };

interface Source {
  scope: 'read' | 'legal';
  path: string;
  /** What its audit actions start with. */
  prefix: '' | 'legal_';
  names: { uuid: typeof Uuid; version?: typeof VersionId };
}

function open({ uuid, version }: { uuid: string; version?: unknown }, { tenant, action }: Context) {
  return typeof version === 'string' ? tenant.legalRead(uuid, { version, action }) : tenant.read(uuid, { action });
}

const revealing = ({ scope, path, prefix, names }: Source) =>
  operation({
    summary: 'Reveals one part of a conversation, and nothing of the others.',
    scope,
    action: `${prefix}read`,
    input: z.object({
      ...names,
      part: Part,
      transcript: z
        .string()
        .max(40)
        .optional()
        .describe('Which of rival transcripts the dialog part shows, such as analysis[2].'),
    }),
    run: async ({ part, transcript, ...which }, context) => ({ opened: await open(which, context), part, transcript }),
    routes: [
      {
        method: 'GET',
        path: `${path}/reveal`,
        action(query) {
          const { data: part } = Part.safeParse(new URLSearchParams(query).get('part'));
          return part ? `${prefix}reveal_${part}` : `${prefix}read`;
        },
        encoder: {
          size: ({ opened }) => opened.parsedSize,
          encode: async ({ opened, part, transcript }) =>
            jsonTextReply(await opened.parse('partJson', part, transcript), { etag: etag(opened.version) }),
          responses: {
            200: {
              description: 'The part, under its name.',
              headers: ['ETag'],
              content: { 'application/json': z.looseObject({}) },
            },
          },
        },
      },
    ],
  });

const playing = ({ scope, path, prefix, names }: Source) =>
  operation({
    summary: "Reveals one dialog's inline audio.",
    scope,
    action: `${prefix}reveal_audio`,
    input: z.object({ ...names, dialog: z.int().min(0).describe("From the masked view's recordings.") }),
    async run({ dialog, ...which }, context) {
      const opened = await open(which, context);
      const recording = await opened.recording(dialog);
      if (!recording)
        throw new Problem('not-found', 'That dialog holds no audio. The masked view lists those that do.');
      return { recording, headers: { etag: etag(opened.version), 'content-type': recording.type } };
    },
    routes: [
      {
        method: 'GET',
        path: `${path}/audio`,
        encoder: {
          encode: ({ recording, headers }, request) => rangeReply(recording, headers, request),
          responses: {
            200: { description: 'The audio.', headers: ['ETag', 'Accept-Ranges'], content: AUDIO },
            206: { description: 'The part that Range names.', headers: ['ETag', 'Content-Range'], content: AUDIO },
          },
        },
      },
    ],
  });

const SOURCES: Source[] = [
  { scope: 'read', path: '/vcons/{uuid}', prefix: '', names: { uuid: Uuid } },
  {
    scope: 'legal',
    path: '/legal/vcons/{uuid}/versions/{version}',
    prefix: 'legal_',
    names: { uuid: Uuid, version: VersionId },
  },
];

export const revealOperations = [...SOURCES.map(revealing), ...SOURCES.map(playing)];
