import { pageOfText } from '@strongroom/mcp-core';
import type { OpenVersion } from '@strongroom/vcon-store';
import * as z from 'zod';
import { json, jsonTextReply } from '../http/route.ts';
import { SMALL_PAGE_BYTES } from '../mcp/pages.ts';
import { operation } from './operation.ts';
import { Time, Uuid } from './schemas.ts';

const text = z.string().nullable();

const Turn = z.object({
  speaker: text,
  party: z.int().nullable().describe("The speaker's index in parties, where the vCon leaves no doubt."),
  offset: z.number().nullable().describe('Seconds into the recording.'),
  text: z.string(),
});

const Dialog = z.object({
  index: z.int().nullable().describe('Null for a transcript that names no dialog.'),
  type: z.string(),
  start: Time.nullable(),
  duration: z.number().nullable(),
  parties: z.array(z.int()),
  outcome: text.describe('What became of a transfer or an incomplete call.'),
  source: text.describe('Where in the vCon the words are from, unless from the dialog itself.'),
  turns: z.array(Turn),
});

const Conversation = z.object({
  form: z.enum(['unsigned', 'signed', 'encrypted']),
  subject: text,
  time: Time.nullable(),
  parties: z.array(z.object({ name: text, role: text, tel: text, addresses: z.array(z.string()) })),
  summary: text,
  tags: z.array(z.string()),
  dialogs: z.array(Dialog).describe('In the order in which they happened.'),
  others: z.array(z.object({ source: z.string(), dialogs: z.array(z.int()) })).describe('Transcripts not shown.'),
});

export const Transcript = z.object({
  conversation: Conversation,
  text: z.string(),
  uuid: z.string(),
  version: z.string(),
});

/** Without this, each page of a very long transcript would cost as much as all of it. A version never changes. */
const beingPaged = new Map<string, Buffer>();
const KEPT_FROM_BYTES = 256 * 1024;
const KEPT_FOR_MS = 60_000;
const MAX_KEPT = 4;

async function transcriptOf(opened: OpenVersion): Promise<Buffer> {
  const { version } = opened;
  const kept = beingPaged.get(version);
  if (kept) return kept;
  const transcript = Buffer.from(await opened.ask('transcript'));
  if (transcript.length >= KEPT_FROM_BYTES && beingPaged.size < MAX_KEPT) {
    beingPaged.set(version, transcript);
    setTimeout(() => beingPaged.delete(version), KEPT_FOR_MS).unref();
  }
  return transcript;
}

export const transcript = operation({
  summary: 'Reads a vCon as a conversation: who said what, in order.',
  scope: 'read',
  action: 'transcript',
  input: z.object({ uuid: Uuid }),
  async run({ uuid }, { tenant, action, claim }) {
    const opened = await tenant.read(uuid, { action });
    await claim?.transfer(opened.text.size);
    return opened;
  },
  routes: [
    {
      method: 'GET',
      path: '/vcons/{uuid}/transcript',
      gives: {
        responses: json(Transcript).responses,
        write: async ({ uuid, version, ask }) => jsonTextReply(await ask('transcriptJson', { uuid, version })),
      },
    },
  ],
  tool: {
    name: 'vcon_transcript',
    description:
      'Returns a vCon as readable text: subject, parties, summary, tags and who said what, in order, without audio or JSON. Prefer it to vcon_get for learning what was said. A long one comes in pages: follow next_cursor, and start again if version changes.',
    effect: 'read',
    pageBytes: SMALL_PAGE_BYTES,
    async page(opened, request) {
      const bytes = await transcriptOf(opened);
      const source = { size: bytes.length, read: (start: number, end: number) => bytes.subarray(start, end) };
      return pageOfText(request, {
        name: 'text',
        text: source,
        beside: { uuid: opened.uuid, version: opened.version },
      });
    },
  },
});
