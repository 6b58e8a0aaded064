/// <reference lib="es2024.string" />
import { isObject } from '@strongroom/vcon';
import * as z from 'zod';
import { json } from '../http/route.ts';
import { Problem } from '../problems.ts';
import { operation } from './operation.ts';
import { asText, Uuid, VersionId } from './schemas.ts';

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

const tagList = z.array(z.string().trim().min(1)).optional();

const Appended = z.object({
  tags_not_found: z.array(z.string()).optional().describe('Those of remove_tags that the vCon did not have.'),
  uuid: z.string(),
  version: z.string(),
});

export const append = operation({
  summary: 'Adds an analysis, an attachment or tags to a vCon, or removes tags, as a new version.',
  scope: 'write',
  action: 'append',
  input: z.object({
    uuid: Uuid,
    analysis: entry('type').describe(
      'An analysis, or its JSON text, such as {"type":"summary","dialog":0,"vendor":"me","encoding":"none","body":"…"}.',
    ),
    attachment: entry('purpose', 'type').describe(
      'An attachment, or its JSON text, such as {"purpose":"note","start":"2026-10-25T09:30:00Z","party":0,"dialog":0,"encoding":"none","body":"…"}.',
    ),
    tags: tagList.describe('Tags to add, each as key:value. Those already there stay.'),
    set_tags: tagList.describe('Tags to add in place of any other value of the same key, such as status:closed.'),
    remove_tags: tagList.describe('Tags to remove, each as key:value, or a key alone for all of its values.'),
    version: VersionId.optional().describe('Appends only if this is still the current version.'),
  }),
  async run({ uuid, analysis, attachment, tags = [], set_tags = [], remove_tags = [], version }, context) {
    if (![analysis, attachment, ...tags, ...set_tags, ...remove_tags].some(Boolean)) {
      throw new Problem('invalid-body', 'Give an analysis, an attachment, tags, set_tags or remove_tags.');
    }
    const additions = { analysis, attachment, tags, setTags: set_tags, removeTags: remove_tags };
    const { tagsNotFound, ...stored } = await context.tenant.append(uuid, additions, version);
    return { ...(tagsNotFound.length > 0 && { tags_not_found: tagsNotFound }), uuid, version: stored.version };
  },
  routes: [{ method: 'POST', path: '/vcons/{uuid}/append', encoder: json(Appended) }],
  tool: {
    name: 'vcon_append',
    title: 'Add to a vCon',
    description:
      'Adds an analysis (such as a summary), an attachment or tags to a stored vCon, or sets or removes tags, and returns the new version id. Nothing else in the vCon changes, and you need not read or resend it. Each call adds its analysis or attachment again. A signed or encrypted vCon cannot be added to.',
    effect: 'write',
    output: Appended,
  },
});
