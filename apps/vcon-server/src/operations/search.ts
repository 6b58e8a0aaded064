import { Page, type PageRequest, untrusted } from '@strongroom/mcp-core';
import type { Hit, SearchPage, SearchResult } from '@strongroom/vcon-store';
import * as z from 'zod';
import { json, type ResponseEncoder } from '../http/route.ts';
import { SMALL_PAGE_BYTES } from '../mcp/pages.ts';
import { operation } from './operation.ts';
import { limit, Party, TenantId, Time } from './schemas.ts';

const SearchInput = z.object({
  query: z.string().optional().describe('Whole words, all of which must occur. Double quotes make a phrase.'),
  party: Party,
  tag: z.string().optional().describe('A tag as key:value, or a key alone for any value.'),
  since: z.string().optional().describe('Only conversations that went on at or after this date or RFC 3339 time.'),
  until: z.string().optional().describe('Only conversations that began before this date or RFC 3339 time.'),
  limit: limit(100, 20),
  cursor: z.string().optional().describe('The cursor that the page before gave. Send the same criteria with it.'),
});

const identity = {
  partial_number: z.literal(true).optional().describe('A number matched only without its country or area code.'),
  stored_at: Time,
  time: Time.nullable(),
  uuid: z.string(),
  version: z.string(),
};

const Unreadable = z.int().describe('The vCons that might have matched, but are damaged, encrypted or partly read.');

const Unsearched = z.object({
  damaged: z.int(),
  encrypted: z.int(),
  partly_read: z.int().describe('With a linked, binary or undecodable part.'),
  untranscribed: z.int().describe('With a recording that has no transcript. These are not in unreadable.'),
});

const findings = <Row>(row: z.ZodType<Row, Row>) =>
  json(
    z.object({
      next: z.string().nullable().describe('The search goes on until this is null, even after an empty page.'),
      unreadable: Unreadable,
      unsearched: Unsearched,
      vcons: z.array(row),
    }),
  );

/** Proxies log the query of a GET, so the words can go in the body of a POST instead. */
const searchRoutes = <Result>(path: string, encoder: ResponseEncoder<Result>) =>
  (['GET', 'POST'] as const).map((method) => ({ method, path, encoder }));

const Found = z.object({
  parties: z.array(z.string()),
  snippet: z.string(),
  subject: z.string().nullable(),
  ...identity,
});

const hits = findings(Found);

const fenced = ({ uuid, time, subject, parties, snippet, version, partial_number }: Hit) => ({
  uuid,
  time,
  subject: subject && untrusted(subject),
  parties: parties.map((party) => untrusted(party)),
  snippet: untrusted(snippet),
  version,
  ...(partial_number && { partial_number }),
});

/** Without the reasons that do not apply, which would only cost a model tokens. */
function briefly({ unreadable, unsearched }: SearchPage<Hit>) {
  const reasons = Object.entries(unsearched).filter(([, count]) => count > 0);
  return { unreadable, ...(reasons.length > 0 && { unsearched: Object.fromEntries(reasons) }) };
}

/** The most that a page's cursor, counts and member names take. */
const ENVELOPE_BYTES = 220;

const jsonBytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

/** The store cuts the page, because it records each hit that is shown and no other. */
const pageOfHits = (result: SearchResult, request: PageRequest) =>
  new Page(request, async ({ budget, fencer }) => {
    let bytes = ENVELOPE_BYTES;
    let offered = 0;
    const page = await result.reveal((hit) => {
      offered += 1;
      bytes += jsonBytes(fencer.value(fenced(hit))) + 1;
      return bytes + jsonBytes(fencer.notice) <= budget;
    });
    const vcons = fencer.value(page.vcons.map(fenced));
    return {
      next_cursor: page.next,
      ...fencer.notice,
      truncated: page.vcons.length < offered,
      ...briefly(page),
      vcons,
    };
  });

const search = operation({
  summary: 'Finds live vCons by their words, parties, tags and time, newest stored first.',
  scope: 'read',
  action: 'search',
  input: SearchInput,
  run: (request, { tenant }) => tenant.search(request),
  routes: searchRoutes<SearchResult>('/search', {
    responses: hits.responses,
    encode: async (result, request) => hits.encode(await result.reveal(), request),
  }),
  tool: {
    name: 'vcon_search',
    title: 'Search conversations',
    description:
      'Finds conversations by what was said, who took part, a tag or when they happened, newest stored first. Every criterion given must match; case and accents are ignored, but there is no stemming. Gives the uuid, time, subject, parties and a snippet of each: read one with vcon_transcript. Follow next_cursor until it is null, even after an empty page. Add up unreadable over the pages: so many vCons might match but could not be looked into, and unsearched says why. A hit with partial_number matched a phone number only without its country or area code, so it may be someone else.',
    effect: 'read',
    output: z.object({
      unreadable: Unreadable,
      unsearched: Unsearched.partial(),
      vcons: z.array(Found.omit({ stored_at: true })),
    }),
    pageBytes: SMALL_PAGE_BYTES,
    page: pageOfHits,
  },
});

const shape = {
  dialog_count: z.int(),
  form: z.enum(['unsigned', 'signed', 'encrypted']),
  party_count: z.int(),
  seconds: z.number(),
  types: z.array(z.string()),
};

const searchMasked = operation({
  summary: 'Searches, and gives the shape of each conversation found in place of its parties, subject and words.',
  scope: 'read',
  action: 'search_masked',
  input: SearchInput,
  run: (request, { tenant }) => tenant.searchMasked(request),
  routes: searchRoutes('/search/masked', findings(z.object({ ...shape, ...identity }))),
});

const SearchSetting = z.object({
  id: TenantId,
  search: z.enum(['scan', 'index']).describe('scan keeps nothing for search; index keeps keyed hashes of the words.'),
});

const setSearch = operation({
  summary: "Sets how a tenant's vCons are searched: scan, or index.",
  scope: 'admin',
  action: 'tenant_search',
  input: SearchSetting,
  async run({ id, search }, { admin }) {
    await admin.setSearch(id, search);
    return { id, search };
  },
  routes: [{ method: 'PUT', path: '/admin/tenants/{id}/search', encoder: json(SearchSetting) }],
  tool: {
    name: 'admin_tenant_search',
    title: "Set a tenant's search mode",
    description:
      "Switches a tenant's search index on (index) or off (scan, the default). Results are the same either way. The index makes searching many vCons fast, but shows whoever holds the database which vCons share words. It is built, or removed, in the background.",
    effect: 'write',
    idempotent: true,
    output: SearchSetting,
  },
  command: { usage: 'tenant set-search <id> <search>' },
});

export const searchOperations = [search, searchMasked, setSearch];
