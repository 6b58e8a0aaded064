import {
  checkVcon,
  conversationTerms,
  maskedView,
  readConversation,
  renderConversation,
  VconError,
} from '@strongroom/vcon';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mutatedVcon, spliced, splices, text, value } from './support/mutations.ts';
import { onBothDatabases } from './support/site.ts';
import { LONG, prepareSite, scale } from './support/trial.ts';
import { newVcon } from './support/vcons.ts';

const SECONDS = scale('TRIAL_FUZZ_SECONDS', 0);
const SEED = scale('TRIAL_FUZZ_SEED', 1);
const HANG_MS = 20_000;

/** Runs a property so many times, or for `SECONDS` if that is set. Gives the number of runs. */
async function fuzz(property, numRuns) {
  const timed = SECONDS > 0 && { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: SECONDS * 1000 };
  const details = await fc.check(property, { seed: SEED, numRuns, timeout: HANG_MS, ...timed });
  if (details.failed) throw new Error(fc.defaultReportMessage(details), { cause: details.errorInstance });
  return details.numRuns;
}

test('a mutated vCon is refused with a reason, or can be read in every way', LONG, async ({ annotate }) => {
  let accepted = 0;
  const readEveryWay = async (bytes) => {
    let opened;
    try {
      opened = checkVcon(bytes, { maxInflatedBytes: 2 ** 26, supportedCritical: [] });
    } catch (error) {
      if (error instanceof VconError) return;
      throw error;
    }
    const conversation = await readConversation(opened);
    maskedView(opened);
    renderConversation(conversation);
    conversationTerms(conversation);
    accepted++;
  };
  const runs = await fuzz(fc.asyncProperty(mutatedVcon, readEveryWay), 1500);
  expect(accepted).toBeGreaterThan(runs / 4);
  await annotate(`${runs} vCons, ${accepted} accepted`);
});

/** Real values for the names that requests use, so that many get past the first check. */
async function samplesFrom(client, spare) {
  const vcons = [newVcon(), newVcon(), newVcon()];
  const versions = await Promise.all(vcons.map((vcon) => client.store(vcon)));
  const cursors = [
    (await client.get('/vcons?limit=1')).json.next,
    (await client.tool('vcon_search', { query: 'pilot', limit: 1 })).next_cursor,
    (await client.tool('vcon_get', { uuid: vcons[0].uuid, max_bytes: 500 })).next_cursor,
  ];
  const time = ['2026-10-25T09:30:00Z'];
  return {
    uuid: vcons.map(({ uuid }) => uuid),
    version: versions,
    cursor: cursors.map(String),
    checkpoint: [(await client.get('/audit/verify')).json.checkpoint],
    tenant: [spare.tenant],
    id: [spare.tenant, spare.id],
    vcon: [JSON.stringify(vcons[0])],
    query: ['pilot light'],
    scopes: [['read']],
    tags: [['a:b']],
    limit: [2],
    since: time,
    until: time,
  };
}

onBothDatabases((database) => {
  test('no body, query, cursor, token or argument gets a 500', LONG, async ({ annotate }) => {
    const site = await prepareSite({ database });
    const { client, operator, child } = await site.serve();
    const samples = await samplesFrom(client, await site.newTenant('spare'));

    const near = (name) => {
      if (!samples[name]) return fc.oneof(text, value);
      const sample = fc.constantFrom(...samples[name]);
      const edited = fc.tuple(sample, splices).map(([real, edits]) => spliced(String(real), edits));
      return fc.oneof({ arbitrary: sample, weight: 3 }, edited, value);
    };
    const membersOf = ({ properties = {}, required = [] } = {}) =>
      fc.record(Object.fromEntries(Object.keys(properties).map((name) => [name, near(name)])), {
        requiredKeys: required,
      });
    /** Half of the optional members are dropped again, since one faulty member hides the rest. */
    const fewOf = (schema) =>
      fc
        .tuple(membersOf(schema), fc.nat())
        .map(([members, mask]) =>
          Object.fromEntries(
            Object.entries(members).filter(([name], bit) => schema?.required?.includes(name) || (mask >> bit) & 1),
          ),
        );
    const escaped = (sent) =>
      encodeURIComponent((typeof sent === 'string' ? sent : JSON.stringify(sent)).toWellFormed());
    const callerFor = (name) => (/^.?(admin|metrics)/.test(name) ? operator : client);

    const routes = Object.entries((await client.get('/openapi.json')).json.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { parameters = [], requestBody }]) => {
        const named = (place) => parameters.filter((one) => one.in === place).map(({ name }) => name);
        const schemaOf = (names, required = []) => ({
          properties: Object.fromEntries(names.map((name) => [name, {}])),
          required,
        });
        const body = requestBody?.content['application/json']?.schema;
        return fc
          .tuple(
            membersOf(schemaOf(named('path'), named('path'))),
            fewOf(schemaOf(named('query'))),
            body?.properties ? fewOf(body) : value,
          )
          .map(([inPath, query, sent]) => ({
            by: path,
            method: method.toUpperCase(),
            path: `${path.replace(/\{(\w+)\}/g, (_, name) => escaped(inPath[name]))}?${Object.entries(query)
              .map(([name, one]) => `${name}=${escaped(one)}`)
              .join('&')}`,
            body: requestBody && JSON.stringify(sent),
          }));
      }),
    );
    const listed = await Promise.all([client, operator].map((caller) => caller.rpc('tools/list')));
    const calls = listed
      .flatMap(({ json }) => json.result.tools)
      .map(({ name, inputSchema }) =>
        fewOf(inputSchema).map((args) => {
          const message = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } };
          return { by: name, method: 'POST', path: '/mcp', body: JSON.stringify(message) };
        }),
      );
    const brokenCalls = fc
      .tuple(fc.oneof(...calls), splices)
      .map(([call, edits]) => ({ ...call, body: spliced(call.body, edits) }));
    const tokens = splices.map((edits) => ({
      method: 'GET',
      path: '/key',
      headers: { authorization: spliced(`Bearer ${client.token}`, edits).replace(/[^ -~\x80-\xff]/g, '') },
    }));
    const bodies = mutatedVcon.map((body) => ({ method: 'POST', path: '/vcons', body }));

    const statuses = {};
    async function send({ by = '', method, path, body, headers }) {
      // Node.js itself answers so long a head, and closes the connection.
      if (path.length + (headers?.authorization.length ?? 0) > 15_000) return;
      const answer = await callerFor(by).request(method, path, body, {
        'content-type': 'application/json',
        ...headers,
      });
      const { result, error } = (path === '/mcp' && answer.json) || {};
      const status = (result?.isError && result.structuredContent.status) || error?.data?.status || answer.status;
      statuses[status] = (statuses[status] ?? 0) + 1;
      expect(status, answer.text).toBeLessThan(500);
      expect(error?.code, answer.text).not.toBe(-32603);
      const { location } = answer.headers;
      if (!location) return;
      for (const view of ['?view=masked', '/transcript']) await send({ method: 'GET', path: location + view });
      await send({ method: 'POST', path: `${location}/append`, body: { tags: ['a:b'] } });
    }

    const request = fc.oneof(
      fc.oneof(...routes),
      fc.oneof(...routes),
      fc.oneof(...calls),
      fc.oneof(...calls),
      brokenCalls,
      tokens,
      bodies,
    );
    const together = fc.array(request, { minLength: 1, maxLength: 8 });
    await fuzz(
      fc.asyncProperty(together, async (requests) => void (await Promise.all(requests.map(send)))),
      100,
    );
    expect(child.exitCode).toBe(null);
    expect(Object.keys(statuses)).toEqual(expect.arrayContaining(['200', '201', '400', '401', '422']));
    await annotate(`answers by status: ${JSON.stringify(statuses)}`);
  });
});
