import { pageOfText } from '@strongroom/mcp-core';
import * as z from 'zod';
import { json, jsonTextReply } from '../http/route.ts';
import { SMALL_PAGE_BYTES, sourceOf } from '../mcp/pages.ts';
import { Problem } from '../problems.ts';
import { operation } from './operation.ts';
import { Time, Uuid } from './schemas.ts';

const text = z.string().nullable();

const Details = z.array(z.object({ field: z.string(), value: z.string() })).describe('Its values, by dotted path.');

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
  details: Details,
  turns: z.array(Turn),
});

const Party = z.object({
  label: z.string().describe("The speaker of this party's turns."),
  name: text,
  role: text,
  tel: text,
  addresses: z.array(z.string()),
  details: Details,
});

const LawfulBasis = z.object({
  party: z.int().nullable(),
  basis: text,
  expiration: text,
  grants: z.array(z.object({ purpose: z.string(), granted: z.boolean().nullable(), conditions: z.array(z.string()) })),
});

const Conversation = z.object({
  form: z.enum(['unsigned', 'signed', 'encrypted']),
  subject: text,
  time: Time.nullable(),
  seconds: z.number(),
  parties: z.array(Party),
  summary: text,
  tags: z.array(z.string()),
  origins: z
    .array(z.object({ relation: z.enum(['redacted', 'amended', 'grouped']), uuid: text, type: text }))
    .describe('The vCons from which it was made.'),
  lawful_bases: z.array(LawfulBasis),
  dialogs: z.array(Dialog).describe('In the order in which they happened.'),
  transcripts: z.array(z.string()).describe('The ids of all its transcripts, and `messages` if it has messages too.'),
  others: z
    .array(z.object({ id: z.string(), source: z.string(), dialogs: z.array(z.int()) }))
    .describe('Transcripts not shown.'),
  entries: z
    .array(z.object({ source: z.string(), dialogs: z.array(z.int()), party: z.int().nullable(), text: z.string() }))
    .describe('The text of the other analyses and attachments.'),
  unread: z
    .array(
      z.object({
        source: z.string(),
        reason: z.enum(['encrypted', 'linked', 'binary', 'undecodable', 'untranscribed', 'unsigned']),
      }),
    )
    .describe('The parts that may hold words which could not be read.'),
});

const Signature = z.object({
  status: z.enum(['valid', 'invalid', 'unverifiable']),
  chain: z.enum(['trusted', 'expired', 'untrusted']).nullable().describe('Whether it leads to a configured root.'),
  signer: text,
  reason: text,
});

export const Transcript = z.object({
  conversation: Conversation,
  signatures: z.array(Signature),
  text: z.string(),
  uuid: z.string(),
  version: z.string(),
});

const MAX_IDS_NAMED = 20;

/** The store answers with a list of the vCon's transcript ids when it lacks the one asked for. */
function found<Text>(answer: Text | string[]): Text {
  if (!Array.isArray(answer)) return answer;
  const ids = answer.length > 0 ? `Its transcripts are ${answer.slice(0, MAX_IDS_NAMED).join(', ')}.` : 'It has none.';
  throw new Problem('not-found', `The vCon has no such transcript. ${ids}`);
}

export const transcript = operation({
  summary: 'Reads a vCon as a conversation: who said what, in order.',
  scope: 'read',
  action: 'transcript',
  input: z.object({
    uuid: Uuid,
    transcript: z
      .string()
      .max(40)
      .nullish()
      .describe(
        'Which of several transcripts of the same speech to show, such as analysis[2]. By default, a redacted one, or else the fullest.',
      ),
  }),
  async run({ uuid, transcript }, { tenant, action }) {
    const opened = await tenant.read(uuid, { action });
    return { opened, picked: transcript ?? undefined };
  },
  routes: [
    {
      method: 'GET',
      path: '/vcons/{uuid}/transcript',
      encoder: {
        responses: json(Transcript).responses,
        size: ({ opened }) => opened.parsedSize,
        encode: async ({ opened: { uuid, version, parse }, picked }) =>
          jsonTextReply(found(await parse('transcriptJson', { uuid, version }, picked))),
      },
    },
  ],
  tool: {
    name: 'vcon_transcript',
    title: 'Read a transcript',
    description:
      'Returns a vCon as readable text: subject, parties, summary, tags, who said what, in order, and then its other analyses and attachments. An indented line belongs to the line above it, whatever name it starts with. Says whether it is signed, redacted or amended, what its lawful basis allows, and what could not be read. Prefer it to vcon_get for learning what was said. A long one comes in pages: follow next_cursor, and start again if version changes.',
    effect: 'read',
    output: Transcript.pick({ text: true, uuid: true, version: true }),
    pageBytes: SMALL_PAGE_BYTES,
    async page({ opened, picked }, request) {
      const { uuid, version } = opened;
      const text = sourceOf(found(await opened.transcript(picked)));
      return pageOfText(request, { name: 'text', text, beside: { uuid, version } });
    },
  },
});
