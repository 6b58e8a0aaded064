import { lintTools, toolReference } from '@strongroom/mcp-core/testing';
import { describe, expect, test } from 'vitest';
import { wholeRecording } from '../../../packages/did-cid/test/support/recorded.ts';
import { tools } from '../src/catalogue.ts';
import { createWorld } from './support/world.ts';

const serverWith = (env) => createWorld().wallet('w', { env });
const listed = async (env) => (await (await serverWith(env)).sdk.listTools()).tools;
const namesOf = (list) => list.map(({ name }) => name).sort();

test('all 148 tools are listed, annotated and portable', async () => {
  const all = await listed();
  expect(all).toHaveLength(148);
  expect(lintTools(all)).toEqual([]);
  expect(all.filter(({ annotations }) => annotations.readOnlyHint)).toHaveLength(53);
});

test('read-only mode neither lists nor runs a tool that writes', async () => {
  const user = await serverWith({ ARCHON_MCP_READ_ONLY: 'TRUE' });
  expect((await user.sdk.listTools()).tools).toHaveLength(56);
  await expect(user.call('create_id', { name: 'a' })).rejects.toThrow('read-only');
});

test('toolsets pick their tools', async () => {
  const names = namesOf(await listed({ ARCHON_MCP_TOOLSETS: 'identity,credentials' }));
  expect(names).toEqual(expect.arrayContaining(['archon_create_id', 'archon_issue_credential']));
  expect(names).not.toContain('archon_lightning_pay');
});

test('compact mode fits 4,000 bytes and keeps the guards', async () => {
  const { sdk } = await serverWith({ ARCHON_MCP_TOOLSETS: 'compact' });
  const compact = (await sdk.listTools()).tools;
  expect(compact).toHaveLength(3);
  expect(JSON.stringify(compact).length).toBeLessThanOrEqual(4000);
  const write = (name, args) => sdk.callTool({ name: compact[2].name, arguments: { name, arguments: args } });
  expect((await write('archon_create_id', { name: 'a' })).content[0].text).toMatch(/^"did:cid:/);
  expect((await write('archon_rotate_keys', {})).content[0].text).toContain('requires "confirm": true');
});

test('no tool that can show keys is hinted as read-only, or runs through the read call', async () => {
  const alice = await createWorld().person('alice', { env: { ARCHON_MCP_TOOLSETS: 'compact,identity,wallet' } });
  const { tools: all } = await alice.sdk.listTools();
  const showing = all.filter(({ inputSchema }) => inputSchema.properties.reveal);
  expect(namesOf(showing)).toEqual(expect.arrayContaining(['archon_show_mnemonic', 'archon_backup_wallet_file']));
  for (const { name, annotations } of showing) {
    expect(annotations.readOnlyHint, name).toBe(false);
    await expect(alice.call('call_read', { name, arguments: { reveal: true } })).rejects.toThrow('archon_call_write');
  }
  const phrase = await alice.call('call_write', { name: 'archon_show_mnemonic', arguments: { reveal: true } });
  expect(phrase.split(' ')).toHaveLength(12);
});

test('resources are offered as templates, and never listed', async () => {
  const alice = await createWorld().person('alice');
  const id = await alice.call('create_vault');
  await alice.call('add_vault_item', { id, item: { name: 'my notes #2', encoding: 'utf8', data: 'hush' } });
  expect((await alice.sdk.listResources()).resources).toEqual([]);
  expect((await alice.sdk.listResourceTemplates()).resourceTemplates).toMatchObject([
    { name: 'archon-vault-item', uriTemplate: 'did:cid:{id}#{item}' },
    { name: 'archon-asset', uriTemplate: 'did:cid:{id}' },
  ]);
  const uri = `${id}#my%20notes%20%232`;
  expect((await alice.sdk.readResource({ uri })).contents).toEqual([
    { uri, mimeType: 'text/plain', blob: btoa('hush') },
  ]);
  await expect(alice.sdk.readResource({ uri: `${id}#other` })).rejects.toThrow('Vault item not found');
  await expect(alice.sdk.readResource({ uri: 'did:web:example.com' })).rejects.toThrow('not found');
});

test('the tool reference is up to date', async () => {
  const preamble = `# Tools

This page is generated from the tool definitions. To refresh it, run
\`pnpm exec vitest run apps/archon-mcp/test/catalogue.test.ts --update\`.`;
  await expect(`${preamble}\n\n${toolReference(tools)}`).toMatchFileSnapshot('../../../docs/archon-mcp/tools.md');
});

describe.skipIf(!wholeRecording.exists)("beside Archon's own listing", () => {
  const { recorded } = wholeRecording;
  /** Each argument as `tool.name`, nested ones included, with `!` if it is required. */
  const argumentsOf = (path, schema) =>
    (schema.anyOf ?? [schema]).flatMap(({ properties = {}, required = [] }) =>
      Object.entries(properties).flatMap(([name, member]) => [
        `${path}.${name}${required.includes(name) ? '!' : ''}`,
        ...argumentsOf(`${path}.${name}`, member),
      ]),
    );
  const allArguments = (list) => list.flatMap(({ name, inputSchema }) => argumentsOf(name.slice(7), inputSchema));

  test('the names, the read-only set and the tools with output schemas are the same', async () => {
    const theirs = recorded('../tools.json').tools;
    const ours = await listed();
    expect(namesOf(ours)).toEqual(namesOf(theirs));
    expect(namesOf(await listed({ ARCHON_MCP_READ_ONLY: '1' }))).toEqual(
      namesOf(theirs.filter((t) => t.inReadOnlyMode)),
    );
    expect(namesOf(ours.filter((t) => t.outputSchema))).toEqual(namesOf(theirs.filter((t) => t.outputSchema)));
  });

  test('every argument is kept, and only one new one is required', async () => {
    const theirs = allArguments(recorded('../tools.json').tools);
    const ours = allArguments(await listed());
    expect(theirs.filter((argument) => !ours.includes(argument))).toEqual([]);
    const added = ours.filter((argument) => !theirs.includes(argument));
    expect(added.filter((argument) => argument.endsWith('!'))).toEqual(['transfer_asset.confirm!']);
  });
});
