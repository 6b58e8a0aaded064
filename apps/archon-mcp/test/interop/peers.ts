import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, describe, expect, vi } from 'vitest';

const { ARCHON_PEER_COMMAND, ARCHON_PEER_URL } = process.env;
const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

const ours = { name: 'archon-mcp', command: [process.execPath, cli] };
const theirs = { name: 'Archon', command: ARCHON_PEER_COMMAND?.trim().split(/\s+/) };

/**
 * Declares `suite` four times: on either node, with either program as `first` and the other as `second`.
 * Skipped without ARCHON_PEER_COMMAND (Archon's MCP server) and ARCHON_PEER_URL (its node, on this machine).
 */
export function crossed(title, suite) {
  const missing = !ARCHON_PEER_COMMAND || !ARCHON_PEER_URL;
  describe.skipIf(missing)(missing ? `${title} (needs ARCHON_PEER_COMMAND and ARCHON_PEER_URL)` : title, () => {
    describe.each([theirs, ours])('on the node of $name', (host) => {
      const stage = useStage(host);
      describe(`from ${ours.name} to ${theirs.name}`, () => suite({ ...stage, first: ours, second: theirs }));
      describe(`from ${theirs.name} to ${ours.name}`, () => suite({ ...stage, first: theirs, second: ours }));
    });
  });
}

/** A node and a folder for wallets, for the length of the enclosing `describe`. */
function useStage(host) {
  const running = [];
  let folder;
  let url;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'archon-interop-'));
    url = host === ours ? await startOurNode() : ARCHON_PEER_URL;
    // The suite writes hundreds of throwaway DIDs.
    expect(['127.0.0.1', 'localhost', '[::1]'], 'the node must be on this machine').toContain(new URL(url).hostname);
  });
  afterAll(async () => {
    await Promise.all(running.map((each) => each.close()));
    rmSync(folder, { recursive: true, force: true });
  });

  async function startOurNode() {
    const args = [cli, 'node', '--port', '0', '--data', join(folder, 'node')];
    const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    running.push({ close: () => child.kill() && once(child, 'exit') });
    const [line] = await once(createInterface(child.stdout), 'line');
    return /http:\S+/.exec(line)[0];
  }

  const newWallet = (type = 'json') => ({
    ARCHON_WALLET_TYPE: type,
    ARCHON_WALLET_PATH: join(folder, unique('wallet')),
    ARCHON_PASSPHRASE: 'pässphrase für die 財布',
  });

  async function open(program, wallet = newWallet()) {
    const party = await connect(program, { ...wallet, ARCHON_NODE_URL: url }, folder);
    running.push(party);
    return party;
  }

  return { newWallet, open };
}

async function connect({ name, command: [command, ...args] }, env, cwd) {
  const client = new Client({ name: 'interop', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command, args, env, cwd, stderr: 'ignore' }));

  async function content(tool, args = {}) {
    const result = await client.callTool({ name: `archon_${tool}`, arguments: args });
    if (result.isError) throw new Error(`${name} refused ${tool}: ${result.content[0].text}`);
    return result.content.filter(({ text }) => !text?.startsWith('provenance: '));
  }

  const party = {
    /** The DID that `newId` made last. */
    did: undefined,
    content,
    async call(tool, args) {
      const blocks = await content(tool, args);
      const { text } = blocks.find((block) => block.type === 'text');
      const value = text ? JSON.parse(text) : undefined;
      // Only archon-mcp repeats a resource's bytes as text.
      if (blocks[0].type === 'resource') delete value.text;
      return value;
    },
    bytes: async (tool, args) => Buffer.from((await content(tool, args))[0].resource.blob, 'base64'),
    resource: async (uri) => (await client.readResource({ uri })).contents[0],
    async newId(name = unique('id')) {
      party.did = await party.call('create_id', { name });
      return party.did;
    },
    async rotate() {
      await party.call('rotate_keys', { confirm: true });
      const confirmed = async () => (await party.call('resolve_id')).didDocumentMetadata.confirmed;
      await vi.waitUntil(confirmed, { timeout: 10_000 });
    },
    close: () => client.close(),
  };
  return party;
}

export const unique = (prefix) => `${prefix}-${randomBytes(4).toString('hex')}`;

export const inline = (name, bytes) => ({ name, data: bytes.toString('base64') });

/** Covers what encoders disagree on: accents, an astral character, quotes and line separators. */
export const TEXT = 'Grüße, 世界 🗝️ "quoted"\n\u2028second line';

/** JavaScript reorders keys that look like indexes, which changes a DID but not a signature. */
export const DATA = { text: TEXT, 10: 1e21, 9: [0.1, null, { é: true }], $: '' };
