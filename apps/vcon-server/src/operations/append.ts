/// <reference lib="es2024.string" />
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { appendItem, inflate, isGzip, isObject, type ListName, tagsAttachment } from '@strongroom/vcon';
import * as z from 'zod';
import type { Context } from '../context.ts';
import { json } from '../http/route.ts';
import { Problem } from '../problems.ts';
import { operation } from './operation.ts';
import { asText, Uuid, VersionId } from './schemas.ts';
import { acceptVcon } from './vcons.ts';

/** The text is spliced into a vCon, so it must be exactly one object. */
function isEntry(text: string, kinds: string[]): boolean {
  try {
    const entry: unknown = JSON.parse(text);
    return text.isWellFormed() && isObject(entry) && kinds.some((kind) => typeof entry[kind] === 'string');
  } catch {
    return false;
  }
}

const entry = (...kinds: string[]) =>
  z
    .union([z.looseObject({}), z.string()])
    .transform((sent, context) => String(asText(sent, context)).trim())
    .refine((text) => isEntry(text, kinds), `must be one JSON object with a ${kinds.join(' or ')}`)
    .optional();

interface Addition {
  list: ListName;
  item: string;
}

async function withAdditions(stored: Buffer, additions: Addition[], context: Context): Promise<Buffer> {
  let text = (isGzip(stored) ? inflate(stored) : stored).toString();
  for (const { list, item } of additions) {
    const longer = appendItem(text, list, item);
    if (!longer) throw new Problem('conflict', `This vCon's \`${list}\` is not a list, so nothing can be added to it.`);
    text = longer;
  }
  const bytes = isGzip(stored) ? await promisify(gzip)(text) : Buffer.from(text);
  const { body } = context.services.config.limits;
  if (bytes.length > body) throw new Problem('too-large', `The vCon would grow past ${body} bytes.`);
  return (await acceptVcon({ bytes }, context)).bytes;
}

export const append = operation({
  summary: 'Adds an analysis, an attachment or tags to a vCon, as a new version.',
  scope: 'write',
  action: 'append',
  input: z.object({
    uuid: Uuid,
    analysis: entry('type').describe(
      'An analysis, or its JSON text, such as {"type":"summary","dialog":0,"vendor":"me","encoding":"none","body":"…"}.',
    ),
    attachment: entry('purpose', 'type').describe(
      'An attachment, or its JSON text, such as {"purpose":"note","encoding":"none","body":"…"}.',
    ),
    tags: z.array(z.string().trim().min(1)).optional().describe('Tags, each as key:value. Those already there stay.'),
    version: VersionId.optional().describe('Appends only if this is still the current version.'),
  }),
  async run({ uuid, analysis, attachment, tags = [], version }, context) {
    const additions: Addition[] = [];
    if (analysis) additions.push({ list: 'analysis', item: analysis });
    if (attachment) additions.push({ list: 'attachments', item: attachment });
    if (tags.length > 0) additions.push({ list: 'attachments', item: tagsAttachment(tags) });
    if (additions.length === 0) throw new Problem('invalid-body', 'Give an analysis, an attachment or tags.');
    const amend = (bytes: Buffer) => withAdditions(bytes, additions, context);
    const stored = await context.tenant.append(uuid, amend, version, async (size) => context.claim?.open(size));
    return { uuid, version: stored.version };
  },
  routes: [
    { method: 'POST', path: '/vcons/{uuid}/append', gives: json(z.object({ uuid: z.string(), version: z.string() })) },
  ],
  tool: {
    name: 'vcon_append',
    description:
      'Adds an analysis (such as a summary), an attachment or tags to a stored vCon and returns the new version id. Nothing else in the vCon changes, and you need not read or resend it. Each call adds again. A signed or encrypted vCon cannot be added to.',
    effect: 'write',
  },
});
