import { expect, test } from 'vitest';
import { useServer } from './support/server.ts';
import { newVcon } from './support/vcons.ts';

const server = useServer();
const listed = async (client) => (await client.rpc('tools/list')).json.result.tools;
const everyTool = async () => [...(await listed(server.operator)), ...(await listed(await server.tenant()))];

/** The Rust server's tools, which have no output schema. */
const FIXED =
  /^(?:vcon_(?:store|get|list|replace|delete)|legal_(?:versions|get|hold|release|restore)|(?:admin_)?audit_read|admin_tenant_(?:create|list|retention|remove)|admin_key_(?:create|list|revoke))$/;

test('every tool has a title written for people, and those of our own an output schema', async () => {
  for (const { name, title, outputSchema } of await everyTool()) {
    expect(title.toLowerCase()).not.toBe(name.replaceAll('_', ' '));
    expect([name, outputSchema === undefined]).toEqual([name, FIXED.test(name)]);
  }
});

test('an output schema names every member of a result, and leaves room for a problem document', async () => {
  const client = await server.tenant();
  const tools = await everyTool();
  const { uuid } = await client.tool('vcon_store', { vcon: newVcon() });
  await client.tool('legal_hold', { uuid, reason: 'A case' });
  for (const [caller, name, args] of [
    [client, 'vcon_search', {}],
    [client, 'vcon_transcript', { uuid }],
    [client, 'vcon_append', { uuid, tags: ['a:b'] }],
    [client, 'legal_list', {}],
    [client, 'legal_holds', { uuid }],
    [client, 'audit_verify', {}],
    [server.operator, 'admin_retention_get', {}],
    [server.operator, 'admin_purge_list', {}],
    [server.operator, 'admin_tenant_search', { id: client.tenant, search: 'scan' }],
  ]) {
    const { provenance, ...result } = await caller.tool(name, args);
    const { properties } = tools.find((tool) => tool.name === name).outputSchema;
    expect(Object.keys(properties)).toEqual(expect.arrayContaining(Object.keys(result)));
  }
  expect(await client.tool('vcon_transcript', { uuid: newVcon().uuid })).toMatchObject({ status: 404 });
});

test("an empty optional argument is absent, and Gemini CLI's own is ignored", async () => {
  const client = await server.tenant();
  await client.tool('vcon_store', { vcon: newVcon() });
  for (const name of ['vcon_list', 'vcon_search', 'legal_list']) {
    const blanks = name === 'legal_list' ? { party: '' } : { since: '', until: '' };
    const result = await client.tool(name, { cursor: '', ...blanks, wait_for_previous: true });
    expect(result).toMatchObject({ ...(await client.tool(name, {})), truncated: false });
  }
});

test.each([
  ['resources/templates/list', { resourceTemplates: [] }],
  ['resources/list', { resources: [] }],
  ['prompts/list', { prompts: [] }],
  ['ping', {}],
])('%s is answered, also with null params', async (method, result) => {
  expect((await server.operator.rpc(method, null)).json.result).toEqual(result);
});
