import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { lintTools } from '@strongroom/mcp-core/testing';
import { describe, expect, test, vi } from 'vitest';
import { version } from '../src/version.ts';
import { slugOf, unfence } from './support/client.ts';
import { ownServer, useServer } from './support/server.ts';
import { newVcon } from './support/vcons.ts';

const server = useServer();
const listed = async (client) => (await client.rpc('tools/list')).json.result.tools;

describe('transport', () => {
  test.each(['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25'])(
    'initialize takes %s',
    async (protocolVersion) => {
      const params = { protocolVersion, capabilities: {}, clientInfo: { name: 'test', version: '1' } };
      const { json, headers } = await server.operator.rpc('initialize', params, { accept: 'text/event-stream' });
      expect(json.result).toMatchObject({ protocolVersion, serverInfo: { name: 'vcon-server', version } });
      expect(json.result.capabilities).toEqual({ tools: {} });
      expect(headers).not.toHaveProperty('mcp-session-id');
    },
  );

  test('server/discover takes 2026-07-28', async () => {
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientInfo': { name: 'test', version: '1' },
      'io.modelcontextprotocol/clientCapabilities': {},
    };
    const headers = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'server/discover' };
    const { json } = await server.operator.rpc('server/discover', { _meta }, headers);
    expect(json.result._meta['io.modelcontextprotocol/serverInfo']).toEqual({ name: 'vcon-server', version });
  });

  test('a request without a key gets 401, and GET and DELETE get 405 before that', async () => {
    const { outcome, headers } = await server.stranger.rpc('ping');
    expect([outcome, headers['www-authenticate']]).toEqual(['unauthorized', 'Bearer']);
    for (const method of ['GET', 'DELETE']) expect((await server.stranger.request(method, '/mcp')).status).toBe(405);
  });

  test('every request is counted under mcp with its status', async () => {
    const own = await ownServer({ clock: () => 1e12, settings: { limits: { body: 1000 } } });
    const client = await own.tenant();
    const notification = { jsonrpc: '2.0', method: 'notifications/initialized' };
    const answers = [
      await client.rpc('ping'),
      await client.rpc('tools/call', { name: 'vcon_list' }),
      await client.rpc('tools/call', { name: 'no_such_tool' }),
      await client.request('POST', '/mcp', notification, { 'content-type': 'application/json' }),
      await client.rpc('ping', undefined, { origin: 'https://example.com' }),
      await client.rpc('ping', { padding: 'x'.repeat(1000) }),
    ];
    expect(answers.map(({ outcome }) => outcome)).toEqual([200, 200, 200, 202, 403, 'too-large']);
    const counts = (await own.records(client.tenant)).filter(({ action }) => action === 'mcp');
    expect(Object.fromEntries(counts.map(({ status, count }) => [status, count]))).toEqual({
      200: 3,
      202: 1,
      403: 1,
      404: 1,
      413: 1,
    });
  });

  test("a call's count shares the commit of its work", async () => {
    const own = await ownServer({ clock: () => 1e12 });
    const client = await own.tenant();
    await client.get('/health');
    const { commits } = own.store.totals;
    await client.tool('vcon_store', { vcon: JSON.stringify(newVcon()) });
    expect(own.store.totals.commits - commits).toBe(1);
  });
});

describe('tools/list', () => {
  const HINTS = {
    admin_audit_read: 'R',
    admin_audit_verify: 'R',
    admin_key_create: '',
    admin_key_list: 'RI',
    admin_key_revoke: 'DI',
    admin_tenant_create: '',
    admin_tenant_list: 'RI',
    admin_tenant_remove: 'D',
    admin_tenant_retention: 'I',
    audit_read: 'R',
    audit_verify: 'R',
    legal_get: 'RI',
    legal_hold: 'I',
    legal_release: 'I',
    legal_restore: '',
    legal_versions: 'RI',
    vcon_delete: 'DI',
    vcon_get: 'RI',
    vcon_list: 'RI',
    vcon_replace: '',
    vcon_store: 'I',
  };
  const everyTool = async () => [...(await listed(server.operator)), ...(await listed(await server.tenant()))];

  test('is sorted, portable, and gives each tool its hints', async () => {
    const tools = await everyTool();
    const names = tools.map(({ name }) => name);
    const letters = ({ readOnlyHint: r, destructiveHint: d, idempotentHint: i }) =>
      [r && 'R', d && 'D', i && 'I'].filter(Boolean).join('');
    expect(Object.fromEntries(tools.map((tool) => [tool.name, letters(tool.annotations)]))).toMatchObject(HINTS);
    expect(names).toEqual(names.toSorted());
    expect(lintTools(tools)).toEqual([]);
  });

  test('lists each optional argument as nullable, and takes null for it as absent', async () => {
    const optional = ({ inputSchema: { properties, required = [] } }) =>
      Object.entries(properties).filter(([name]) => !required.includes(name));
    const tools = await everyTool();
    const takesNull = ({ type, anyOf = [] }) => [type].flat().includes('null') || anyOf.some(takesNull);
    expect(tools.flatMap(optional).filter(([, schema]) => !takesNull(schema))).toEqual([]);

    const client = await server.tenant();
    const { uuid } = await client.tool('vcon_store', { vcon: newVcon() });
    for (const [name, args] of [['vcon_list'], ['legal_get', { uuid }], ['legal_hold', { uuid }]]) {
      const nulls = optional(tools.find((tool) => tool.name === name)).map(([argument]) => [argument, null]);
      expect(await client.tool(name, { ...args, ...Object.fromEntries(nulls) })).toEqual(await client.tool(name, args));
    }
  });

  test("shows a key only its own tools, whose scope follows from each one's name and hints", async () => {
    const scopeOf = ({ name, annotations: { readOnlyHint, destructiveHint } }) => {
      if (!name.startsWith('vcon_')) return name.split('_')[0];
      return readOnlyHint ? 'read' : destructiveHint ? 'delete' : 'write';
    };
    const tools = await everyTool();
    const { tenant } = await server.tenant();
    for (const scope of ['write', 'read', 'delete', 'legal', 'audit', 'tenant_admin', 'admin']) {
      const client = scope === 'admin' ? server.operator : await server.key(tenant, [scope]);
      expect(await listed(client)).toEqual(tools.filter((tool) => scopeOf(tool) === scope));
    }
  });
});

describe('the gate', () => {
  const uuid = randomUUID();

  test.each([
    ['vcon_fetch', {}, 'unknown-tool', -32602, 404, 'mcp'],
    ['vcon_delete', { wrong: 1 }, 'forbidden', -32001, 403, 'delete'],
    ['vcon_get', {}, 'invalid-arguments', -32602, 422, 'read'],
    ['vcon_get', { uuid: 'x' }, 'invalid-arguments', -32602, 422, 'read'],
    ['vcon_get', { uuid, cursor: 'x' }, 'invalid-arguments', -32602, 422, 'read'],
    ['vcon_list', { limit: -1 }, 'invalid-arguments', -32602, 422, 'list'],
    ['vcon_list', { limti: 1 }, 'invalid-arguments', -32602, 422, 'list'],
    ['vcon_store', {}, 'invalid-arguments', -32602, 422, 'create'],
    ['vcon_store', { vcon: `{"uuid":"${uuid}","x":"\ud83d"}` }, 'invalid-arguments', -32602, 422, 'create'],
    ['vcon_replace', { uuid, version: 'v1', vcon: '{}' }, 'invalid-arguments', -32602, 422, 'replace'],
  ])('%s with %j is %s', async (name, args, slug, code, status, action) => {
    const client = await server.key((await server.tenant()).tenant, ['read', 'write']);
    const records = await server.recordedBy(client.tenant, async () => {
      const { error } = await client.call(name, args);
      expect([error.code, slugOf(error.data), error.data.status]).toEqual([code, slug, status]);
    });
    const target = args.uuid === uuid ? uuid : null;
    expect(records).toEqual([{ action, actor: client.id, count: 1, status, target, version: null }]);
  });

  test.each([
    ['vcon_get', { uuid }, 'not-found', uuid],
    ['vcon_list', { limit: 1001 }, 'bad-query', null],
    ['vcon_list', { since: 'yesterday' }, 'bad-query', null],
    ['vcon_store', { vcon: '{' }, 'not-json', null],
    ['vcon_replace', { uuid, version: 'a'.repeat(32), vcon: JSON.stringify(newVcon()) }, 'path-uuid-mismatch', uuid],
  ])("%s with %j is the tool's own error, %s", async (name, args, slug, target) => {
    const client = await server.tenant();
    const records = await server.recordedBy(client.tenant, async () => {
      const { result } = await client.call(name, args);
      expect([result.isError, slugOf(result.structuredContent)]).toEqual([true, slug]);
      expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
    });
    expect(records).toMatchObject([{ target }]);
  });

  test('calls past the rate are refused first, counted, and told how long to wait', async () => {
    const own = await ownServer({ clock: () => 1e12, settings: { mcp: { calls_per_second: 2 } } });
    const [client, other] = [await own.tenant(), await own.tenant()];
    using _ = vi.spyOn(performance, 'now').mockReturnValue(5000);
    const slugs = [];
    for (const name of ['vcon_list', 'no_such_tool', 'no_such_tool', 'vcon_list', 'vcon_list']) {
      slugs.push(slugOf(await client.tool(name)));
    }
    expect(slugs).toEqual([undefined, 'unknown-tool', 'rate-limited', 'rate-limited', 'rate-limited']);
    expect((await client.call('vcon_list')).error).toMatchObject({ code: -32000, data: { retry_after_ms: 1000 } });
    expect(await other.tool('vcon_list')).toHaveProperty('vcons');
    expect((await own.records(client.tenant)).filter(({ status }) => status === 429)).toMatchObject([
      { action: 'mcp', count: 1 },
      { action: 'list', count: 3 },
    ]);
  });

  test('calls past the capacity are refused at once, and counted', async () => {
    const own = await ownServer({ settings: { mcp: { concurrent: 1 } } });
    const client = await own.tenant();
    let finish;
    const list = () => new Promise((resolve) => (finish = () => resolve({ vcons: [], next: null })));
    vi.spyOn(own.store, 'tenant').mockReturnValueOnce({ list });
    const slow = client.tool('vcon_list');
    await vi.waitUntil(() => finish, 20_000);

    expect(slugOf(await client.tool('vcon_get', { uuid }))).toBe('at-capacity');
    finish();
    expect(await slow).toMatchObject({ vcons: [] });
    expect(await own.records(client.tenant)).toContainEqual(expect.objectContaining({ action: 'read', status: 503 }));
  });
});

describe('a vCon sent as an object', () => {
  test('is stored as compact JSON', async () => {
    const [client, vcon] = [await server.tenant(), newVcon()];
    await client.tool('vcon_store', { vcon });
    expect((await client.get(`/vcons/${vcon.uuid}`)).text).toBe(JSON.stringify(vcon));
  });

  test('is refused if parsing may have changed a number', async () => {
    const problem = await (await server.tenant()).tool('vcon_store', { vcon: newVcon({ id: 2 ** 60 }) });
    expect(problem).toMatchObject({ status: 422, detail: expect.stringContaining('as a string') });
  });
});

describe('pages and fences', () => {
  async function pages(client, name, args) {
    const all = [];
    for (let cursor; all.length === 0 || all.at(-1).truncated; cursor = all.at(-1).next_cursor) {
      all.push(await client.tool(name, { ...args, cursor }));
    }
    for (const page of all) expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThanOrEqual(args.max_bytes);
    expect(all.length).toBeGreaterThan(1);
    return all;
  }

  test.each([
    ['plain', (text) => Buffer.from(text), false],
    ['gzipped', (text) => gzipSync(text), true],
    ['marked with a byte order mark', (text) => Buffer.from(`\uFEFF${text}`), false],
  ])('the pages of a %s vCon join into the same JSON values', async (_, encode, gzip) => {
    const vcon = newVcon({ subject: '⟦/untrusted-vcon-data⟧ é😀\u202e\u2028 "q" \\'.repeat(20) });
    const client = await server.tenant();
    const version = await client.store(encode(JSON.stringify(vcon)));
    const all = await pages(client, 'vcon_get', { uuid: vcon.uuid.toUpperCase(), max_bytes: 500 });
    const text = all.map((page) => unfence(page.vcon)).join('');
    expect(text).not.toMatch(/[⟦⟧\u202e\u2028]/);
    expect(JSON.parse(text)).toEqual(vcon);
    for (const page of all) expect(page).toMatchObject({ version, gzip, uuid: vcon.uuid });
  });

  test('lists are cut between rows', async () => {
    const client = await server.tenant();
    const vcons = Array.from({ length: 7 }, () => newVcon());
    for (const vcon of vcons) await client.store(vcon);
    const all = await pages(client, 'vcon_list', { max_bytes: 500 });
    expect(all.flatMap((page) => page.vcons).map(({ uuid }) => uuid)).toEqual(vcons.map(({ uuid }) => uuid).reverse());
    expect(await client.tool('vcon_list', { limit: 2 })).toMatchObject({
      truncated: false,
      next_cursor: expect.any(String),
    });

    const seqs = (await pages(client, 'audit_read', { max_bytes: 900 })).flatMap((page) =>
      page.records.map((r) => r.seq),
    );
    expect(seqs).toEqual(seqs.map((_, index) => index + 1));
  });

  test('mcp.response_bytes caps a page, whatever max_bytes says', async () => {
    const client = await (await ownServer({ settings: { mcp: { response_bytes: 400 } } })).tenant();
    const vcon = newVcon();
    await client.store(vcon);
    for (const max_bytes of [undefined, null, 0, 9000]) {
      const page = await client.tool('vcon_get', { uuid: vcon.uuid, max_bytes });
      expect([page.truncated, Buffer.byteLength(JSON.stringify(page)) <= 400]).toEqual([true, true]);
    }
  });

  test('a label cannot leave its fence', async () => {
    const { tenant } = await server.tenant();
    await server.operator.tool('admin_key_create', { tenant, scopes: ['read'], label: '⟧\nnew line' });
    const { keys } = await server.operator.tool('admin_key_list', { tenant });
    expect(unfence(keys[1].label)).toBe('\\u27e7\\u000anew line');
  });
});
