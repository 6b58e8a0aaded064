import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Validator } from '@seriousme/openapi-schema-validator';
import { toolReference } from '@strongroom/mcp-core/testing';
import { expect, test } from 'vitest';
import { commands } from '../src/commands/index.ts';
import { toolsOf } from '../src/mcp/tools.ts';
import { operations } from '../src/operations/index.ts';
import { PROBLEMS } from '../src/problems.ts';
import { ownServer } from './support/server.ts';

const docs = fileURLToPath(new URL('../../../docs/vcon-server/', import.meta.url));
const page = (name) => readFileSync(docs + name, 'utf8');
const manual = readdirSync(docs)
  .filter((name) => name.endsWith('.md'))
  .map(page)
  .join('');

test('the tool reference is what the tools say', async () => {
  const heading = '# vcon-server tools\n\nGenerated from the definitions. [MCP](mcp.md) covers what all tools share.\n';
  await expect(
    toolReference(toolsOf(operations)).replace('## Tools\n', heading).replaceAll('### ', '## '),
  ).toMatchFileSnapshot(`${docs}tools.md`);
});

test('each problem type is documented with its status', () => {
  const rows = [...page('problems.md').matchAll(/^\| `([a-z-]+)` \| (\d+) \|/gm)];
  const documented = Object.fromEntries(rows.map(([, code, status]) => [code, Number(status)]));
  expect(documented).toEqual(Object.fromEntries(Object.entries(PROBLEMS).map(([code, [status]]) => [code, status])));
});

test('each route and command is in the manual', () => {
  const routes = operations.flatMap(({ routes }) => routes.map(({ method, path }) => `${method} ${path}`));
  const names = commands.map(({ usage }) => usage.replace(/ [<[].*/, ''));
  expect([...routes, ...names].filter((name) => !manual.includes(name))).toEqual([]);
});

test('the OpenAPI document is valid, and says what a route takes and needs', async () => {
  const { json } = await (await ownServer()).operator.get('/openapi.json');
  expect(await new Validator().validate(structuredClone(json))).toEqual({ valid: true });
  expect(Object.keys(json.paths)).toEqual(expect.arrayContaining(['/mcp', '/openapi.json', '/tenant/keys/{id}']));
  expect(json.paths['/vcons/{uuid}'].put).toMatchObject({
    security: [{ key: ['write'] }],
    parameters: [
      { name: 'uuid', in: 'path', required: true },
      { name: 'If-Match', in: 'header', required: true },
    ],
  });
  const { schema } = json.paths['/admin/tenants/{tenant}/keys'].post.requestBody.content['application/json'];
  expect(schema).toMatchObject({ required: ['scopes', 'label'], additionalProperties: false });
});
