import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { slugOf, unfence } from './support/client.ts';
import { useServer } from './support/server.ts';
import { onBothDatabases } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

const uuid = randomUUID();
const vcon = JSON.stringify(newVcon({ uuid }));
const revised = JSON.stringify(newVcon({ uuid, subject: 'Revised' }));
const legal = `/legal/vcons/${uuid}`;

const nothing = () => null;
const versionOf = ({ version }) => version;
const uuidsOf = ({ vcons }) => vcons.map((row) => row.uuid);
const jsonLines = ({ text }) => text.split(/(?<=\n)/).map((line) => JSON.parse(line));
const content = { tool: (result) => [unfence(result.vcon), result.version, result.state] };
const stored = ({ text, version, headers }) => [text, version, headers['vcon-state']];

/** For each tool: its arguments, the request that does the same, and how to read the same facts from each answer. */
const TENANT_WORK = {
  vcon_store: { args: () => ({ vcon }), http: () => ['POST', '/vcons', vcon], tool: versionOf, route: versionOf },
  vcon_get: { http: () => ['GET', `/vcons/${uuid}`], ...content, route: stored },
  vcon_list: { args: () => ({}), http: () => ['GET', '/vcons'], tool: (r) => r.vcons, route: (r) => r.json.vcons },
  vcon_replace: {
    args: ({ version }) => ({ uuid, version, vcon: revised }),
    http: ({ version }) => ['PUT', `/vcons/${uuid}`, revised, { 'if-match': `"${version}"` }],
    tool: versionOf,
    route: versionOf,
  },
  vcon_transcript: { http: () => ['GET', `/vcons/${uuid}/transcript`], tool: versionOf, route: (r) => r.json.version },
  vcon_append: {
    args: () => ({ uuid, tags: ['state:done'] }),
    http: () => ['POST', `/vcons/${uuid}/append`, { tags: ['state:done'] }],
    tool: versionOf,
    route: (r) => r.json.version,
  },
  vcon_search: {
    args: () => ({ query: 'pilot' }),
    http: () => ['GET', '/search?query=pilot'],
    tool: uuidsOf,
    route: (r) => uuidsOf(r.json),
  },
  legal_list: { args: () => ({}), http: () => ['GET', '/legal/vcons'], tool: uuidsOf, route: (r) => uuidsOf(r.json) },
  vcon_delete: { http: () => ['DELETE', `/vcons/${uuid}`] },
  legal_get: { http: () => ['GET', legal], ...content, route: stored },
  'legal_get of a version': {
    args: ({ version }) => ({ uuid, version }),
    http: ({ version }) => ['GET', `${legal}/versions/${version}`],
    ...content,
    route: stored,
  },
  legal_versions: { http: () => ['GET', `${legal}/versions`], tool: (r) => r.versions, route: (r) => r.json },
  legal_hold: { http: () => ['PUT', `${legal}/hold`] },
  legal_release: { http: () => ['DELETE', `${legal}/hold`] },
  legal_restore: { http: () => ['POST', `${legal}/restore`], tool: versionOf, route: versionOf },
  audit_read: {
    args: () => ({ limit: 1 }),
    http: () => ['GET', '/audit?limit=1'],
    tool: (r) => r.records,
    route: jsonLines,
  },
};

const unfenced = (rows, member) => rows.map((row) => ({ ...row, [member]: unfence(row[member]) }));
const newKey = { label: 'reader', scopes: ['read'], expires_in_days: 7 };

const OPERATOR_WORK = {
  admin_tenant_create: {
    args: () => ({ name: randomUUID() }),
    http: () => ['POST', '/admin/tenants', { name: randomUUID() }],
    tool: (result) => result,
    route: ({ json }) => json,
  },
  admin_tenant_retention: {
    args: ({ tenant }) => ({ id: tenant, retention: null }),
    http: ({ tenant }) => ['PATCH', `/admin/tenants/${tenant}`, { retention: null }],
    tool: (result) => result,
    route: ({ json }) => json,
  },
  admin_tenant_remove: {
    args: ({ tenant }) => ({ id: tenant }),
    http: (s) => ['DELETE', `/admin/tenants/${s.tenant}`],
  },
  admin_key_create: {
    args: ({ tenant }) => ({ tenant, ...newKey }),
    http: ({ tenant }) => ['POST', `/admin/tenants/${tenant}/keys`, newKey],
    tool: (result) => ({ ...result, token: result.token.length }),
    route: ({ json }) => ({ ...json, token: json.token.length }),
  },
  admin_key_list: {
    args: ({ tenant }) => ({ tenant }),
    http: ({ tenant }) => ['GET', `/admin/tenants/${tenant}/keys`],
    tool: ({ keys }) => unfenced(keys, 'label').map((key) => ({ expires_at: null, last_used_at: null, ...key })),
    route: ({ json }) => json,
  },
  admin_key_revoke: { args: ({ id }) => ({ id }), http: ({ id }) => ['DELETE', `/admin/keys/${id}`] },
  admin_audit_read: { ...TENANT_WORK.audit_read, http: () => ['GET', '/admin/audit?limit=1'] },
};

/** Random ids become their order of appearance, so that two runs compare equal only if they relate their ids alike. */
function numberIds(value) {
  const seen = [];
  const numbered = (id) => `#${seen.includes(id) ? seen.indexOf(id) : seen.push(id) - 1}`;
  return JSON.parse(JSON.stringify(value).replace(/\b(?:[0-9a-f]{16}){1,2}\b/g, numbered));
}

onBothDatabases((database) => {
  const server = useServer({ database, clock: () => Date.parse('2026-10-25T12:00:00Z') });

  /** What a piece of work answers and records, through one face. */
  async function outcome(face, name, work, client, state) {
    const { args = () => ({ uuid }), http, tool = nothing, route = nothing } = work;
    let answer;
    const records = await server.recordedBy(client.tenant, async () => {
      if (face === 'tool') {
        const result = await client.tool(name.split(' ')[0], args(state));
        answer = slugOf(result) ? result : tool(result);
      } else {
        const reply = await client.request(...http(state));
        answer = reply.status >= 400 ? reply.json : route(reply);
      }
    });
    expect(records.filter(({ action }) => action !== 'search_hit')).toHaveLength(1);
    return numberIds({ state, answer, records });
  }

  const STATES = {
    'never stored': async () => ({ version: 'f'.repeat(32) }),
    live: async (client) => ({ version: await client.store(vcon) }),
    async deleted(client) {
      const version = await client.store(vcon);
      await client.request('DELETE', `/vcons/${uuid}`);
      return { version };
    },
  };

  describe.each(Object.entries(TENANT_WORK))('%s and its route', (name, work) => {
    test.each(Object.keys(STATES))('answer and record alike for a vCon that is %s', async (state) => {
      const through = async (face) => {
        const client = await server.tenant();
        return outcome(face, name, work, client, await STATES[state](client));
      };
      expect(await through('tool')).toEqual(await through('route'));
    });

    test("answer for another tenant's uuid as for one that nobody holds", async () => {
      const owner = await server.tenant();
      const state = await STATES.live(owner);
      await owner.tool('legal_hold', { uuid });
      const ownersLog = await server.records(owner.tenant);
      for (const face of ['tool', 'route']) {
        const unheld = randomUUID();
        const swap = (value) => JSON.parse(JSON.stringify(value).replaceAll(uuid, unheld));
        const elsewhere = { ...work, http: (s) => swap(work.http(s)), args: (s) => swap(work.args?.(s) ?? { uuid }) };
        const theirs = await outcome(face, name, work, await server.tenant(), state);
        expect(swap(theirs)).toEqual(await outcome(face, name, elsewhere, await server.tenant(), state));
      }
      expect(await server.records(owner.tenant)).toEqual(ownersLog);
      expect((await owner.get(`/vcons/${uuid}`)).version).toBe(state.version);
    });

    test('refuse a key without the scope alike', async () => {
      const client = await server.key((await server.tenant()).tenant, ['tenant_admin']);
      const state = await STATES['never stored']();
      const [byTool, byRoute] = [
        await outcome('tool', name, work, client, state),
        await outcome('route', name, work, client, state),
      ];
      expect([slugOf(byTool.answer), slugOf(byRoute.answer)]).toEqual(['forbidden', 'forbidden']);
      expect(byTool.records).toEqual(byRoute.records);
    });
  });

  describe.each(Object.entries(OPERATOR_WORK))('%s and its route', (name, work) => {
    test.each(['known', 'unknown'])('answer and record alike for %s ids', async (kind) => {
      const through = async (face) => {
        const { id, tenant } =
          kind === 'known' ? await server.tenant() : { id: 'e'.repeat(16), tenant: 'e'.repeat(32) };
        return outcome(face, name, work, server.operator, { id, tenant });
      };
      expect(await through('tool')).toEqual(await through('route'));
    });

    test("refuse a tenant's key", async () => {
      const client = await server.tenant();
      for (const face of ['tool', 'route']) {
        const { answer } = await outcome(face, name, work, client, { id: client.id, tenant: client.tenant });
        expect(slugOf(answer)).toBe('forbidden');
      }
    });
  });

  test("ingest takes another tenant's uuid as a new one", async () => {
    const [owner, other] = [await server.tenant(), await server.tenant()];
    await owner.store(vcon);
    expect((await other.request('POST', '/ingest', revised)).status).toBe(201);
    expect((await owner.get(`/vcons/${uuid}`)).text).toBe(vcon);
  });

  test('admin_tenant_list and its route answer and record alike', async () => {
    const work = {
      args: () => ({}),
      http: () => ['GET', '/admin/tenants'],
      tool: ({ tenants }) => unfenced(tenants, 'name'),
      route: ({ json }) => json,
    };
    const through = (face) => outcome(face, 'admin_tenant_list', work, server.operator, {});
    await server.tenant();
    expect(await through('tool')).toEqual(await through('route'));
  });
});
