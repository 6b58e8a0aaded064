import { expect, test } from 'vitest';
import { z } from 'zod';
import { lintTools, toolReference } from '../src/testing/index.ts';
import { clientOf, probe, serverOf, tool } from './support/servers.ts';

const namesOf = async (client) => (await client.sdk.listTools()).tools.map(({ name }) => name);

test('whatever zod makes of a schema, what is advertised is portable', async () => {
  const point = z.object({ x: z.int() }).meta({ id: 'Point' });
  const tree = z.object({
    get children() {
      return z.array(tree);
    },
  });
  const members = {
    json: z.json(),
    from: point,
    to: point,
    tree,
    yes: z.literal(true),
    maybe: z.string().nullable(),
    size: z.literal([1, 2]),
    mail: z.email(),
    pair: z.tuple([z.string()]),
    map: z.record(z.string(), point),
  };
  const input = z.object(
    Object.fromEntries(Object.entries(members).map(([name, schema]) => [name, schema.describe(name)])),
  );
  const { tools } = await (
    await probe({ input, output: input, guard: { argument: 'ok', description: 'Sure.' } })
  ).sdk.listTools();

  expect(lintTools([{ ...tools[0], inputSchema: z.toJSONSchema(input) }])).not.toEqual([]);
  expect(lintTools(tools)).toEqual([]);
  expect(tools[0].inputSchema).toMatchObject({
    properties: {
      maybe: { description: 'maybe', anyOf: [{ type: 'string' }, { type: 'null' }] },
      size: { type: 'number', description: 'size Must be 1 or 2.' },
      ok: { type: 'boolean' },
      to: { description: 'to', properties: { x: { type: 'integer' } } },
    },
    required: expect.arrayContaining(['ok']),
    additionalProperties: false,
  });
});

test('the lint names each fault', () => {
  const properties = {
    a: { $ref: '#/x' },
    b: { description: 'b', anyOf: [{ const: true }, { type: 'array' }, { type: 'object' }] },
    'c[]': { description: 'c', type: ['string', 'number'], enum: [1], pattern: '^(?!a)' },
    d: { description: 'd', type: 'string', pattern: '\\(?=' },
  };
  const inputSchema = { $schema: 'http://json-schema.org/draft-07/schema#', oneOf: [], properties };
  expect(lintTools([{ name: 'a.b', inputSchema }]).map((fault) => fault.replace('a.b: ', ''))).toEqual([
    'the name is not 1 to 64 letters, digits, "_" or "-"',
    'there is no description',
    'inputSchema is not of type object',
    'inputSchema has a union at its root',
    'inputSchema is marked as draft-07',
    'inputSchema.a uses $ref',
    'inputSchema.b.anyOf[0] has a boolean const or enum',
    'inputSchema.b.anyOf[1] is an array without items',
    'inputSchema.b.anyOf[2] is an object without properties',
    'inputSchema.c[] has a list of types',
    'inputSchema.c[] has a numeric const or enum',
    'inputSchema.c[] has a pattern with a lookaround',
    'argument a has no description',
    'argument c[] is not 1 to 64 letters, digits, "_", "." or "-"',
  ]);
});

const shop = [
  tool({ name: 'shop_list_orders', toolset: 'orders', description: 'Lists orders.', keywords: 'purchases' }),
  tool({
    name: 'shop_cancel_order',
    toolset: 'orders',
    description: 'Cancels an <order>.',
    effect: 'destructive',
    guard: { argument: 'confirm', description: 'It is final.' },
    input: z.object({
      id: z.int().describe('Which | one.'),
      why: z.enum(['late', 'wrong']).default('late').describe('Why.'),
    }),
  }),
  tool({ name: 'shop_add_item', toolset: 'items', description: 'Adds an item.', effect: 'write', idempotent: true }),
  tool({ name: 'shop_audit_orders', toolset: 'items', scope: 'admin' }),
];

test('hints follow from the effect', async () => {
  const { tools } = await (await clientOf(serverOf(shop))).sdk.listTools();
  expect(tools.map(({ annotations }) => annotations)).toEqual([
    { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
    { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false },
    { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  ]);
});

test('toolsets and read-only mode hide tools and refuse their calls', async () => {
  const items = await clientOf(serverOf(shop, { toolsets: ['items'] }));
  expect(await namesOf(items)).toEqual(['shop_add_item']);
  await expect(items.call('shop_list_orders')).rejects.toThrow('its toolset is not switched on');
  const reader = await clientOf(serverOf(shop, { readOnly: true }));
  expect(await namesOf(reader)).toEqual(['shop_list_orders']);
  await expect(reader.call('shop_add_item')).rejects.toThrow('the server is read-only');
  expect(() => serverOf(shop, { toolsets: ['item'] })).toThrow(
    'Unknown toolset "item". Choose from orders, items, compact.',
  );
});

test('the compact toolset finds tools and runs them through the same checks', async () => {
  const audited = [];
  const client = await clientOf(
    serverOf(shop, { toolsets: ['compact'], audit: (event) => void audited.push(event.tool) }),
  );
  const found = async (query) => (await client.call('shop_search_tools', { query })).tools;
  expect(await namesOf(client)).toEqual(['shop_search_tools', 'shop_call_read', 'shop_call_write']);
  expect(lintTools((await client.sdk.listTools()).tools)).toEqual([]);
  expect((await found('my purchase'))[0]).toMatchObject({ name: 'shop_list_orders', run_with: 'shop_call_read' });
  expect((await found('cancelling an order')).map(({ name }) => name)).toEqual([
    'shop_cancel_order',
    'shop_list_orders',
  ]);

  const cancel = (via, args) => client.call(via, { name: 'shop_cancel_order', arguments: args });
  expect(await cancel('shop_call_write', '{"id":"7","confirm":true}')).toEqual({ id: 7, why: 'late' });
  expect(audited.at(-1)).toBe('shop_cancel_order');
  await expect(cancel('shop_call_write', { id: 7 })).rejects.toThrow('requires "confirm": true');
  await expect(cancel('shop_call_read', { id: 7, confirm: true })).rejects.toThrow('Run it with shop_call_write.');
  await expect(client.call('shop_call_read', { name: 'shop_audit_orders' })).rejects.toThrow('needs the admin scope');
});

test('the compact toolset obeys read-only mode', async () => {
  const client = await clientOf(serverOf(shop, { toolsets: ['compact'], readOnly: true }));
  expect(await namesOf(client)).toEqual(['shop_search_tools', 'shop_call_read']);
  expect(await client.call('shop_search_tools', { query: 'add item' })).toEqual({ tools: [] });
  for (const via of ['shop_call_read', 'shop_call_write']) {
    await expect(client.call(via, { name: 'shop_add_item' })).rejects.toThrow(/read-only|Unknown tool/);
  }
});

test('the reference is drawn from the definitions', () => {
  expect(toolReference(shop.slice(1, 2)).split('\n').filter(Boolean)).toEqual([
    '## Toolset `orders`',
    '### shop_cancel_order',
    'Cancels an &lt;order>.',
    'Destructive.',
    '| Argument | Type | Description |',
    '| --- | --- | --- |',
    '| `id` | integer | Which \\| one. |',
    '| `why` | `late` or `wrong`, optional | Why. Default: `"late"`. |',
    '| `confirm` | boolean | It is final. |',
  ]);
});

test('everything listed has a title, and keeps its icons and _meta', async () => {
  const display = { title: 'Own', icons: [{ src: 'data:,' }], _meta: { ui: { resourceUri: 'ui://a' } } };
  const resources = [{ name: 'a', uri: 'ui://a', ...display }];
  const server = serverOf([tool({ name: 'list_openOrders' }), tool(display)], {
    resources,
    prompts: [{ name: 'plan-trip' }],
    title: 'Shop',
  });
  const { sdk } = await clientOf(server);
  expect((await sdk.listTools()).tools).toMatchObject([{ title: 'List open orders' }, display]);
  expect((await sdk.listResources()).resources).toMatchObject([display]);
  expect((await sdk.listPrompts()).prompts).toMatchObject([{ title: 'Plan trip' }]);
  expect(sdk.getServerVersion().title).toBe('Shop');
});
