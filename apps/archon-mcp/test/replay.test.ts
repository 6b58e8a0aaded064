// Archon's own server was recorded at work. Given its wallets and its node's data, we must give its answers.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasRecording, recorded } from '../../../packages/did-cid/test/support/recorded.ts';
import { createWorld } from './support/world.ts';

const shared = (path) => new URL(`../../../../shared/archon/${path}`, import.meta.url);

async function recordedWorld() {
  const world = createWorld({ start: '2027-01-02T14:53:40Z' });
  await world.node.importDids(recorded('node/events.jsonl').map(({ events }) => events));
  await world.node.processEvents();
  for (const { base64 } of recorded('node/blobs.jsonl')) await world.node.putBlob(Buffer.from(base64, 'base64'));
  const ARCHON_NODE_URL = await world.serve();
  const users = {};
  for (const [name, { file, type, passphrase, defaultRegistry }] of Object.entries(recorded('wallets.json'))) {
    copyFileSync(shared(`vectors/wallets/${file}`), join(world.folder, file));
    const env = {
      ARCHON_NODE_URL,
      ARCHON_WALLET_PATH: file,
      ARCHON_WALLET_TYPE: type,
      ARCHON_PASSPHRASE: passphrase,
      ARCHON_DEFAULT_REGISTRY: defaultRegistry,
    };
    users[name] = await world.wallet(name, { env });
  }
  return users;
}

/** A result with its JSON texts parsed, and without the times of retrieval. */
function comparable({ content, structuredContent, isError }) {
  const parse = (text) => text && JSON.parse(text, (key, value) => (key === 'retrieved' ? undefined : value));
  const blocks = content.map((block) => (block.type === 'text' && !isError ? parse(block.text) : block));
  return { blocks, structured: parse(JSON.stringify(structuredContent)), isError };
}

/** Archon's SDK words a missing guard its own way. */
const causeOf = (message) => (/Input validation error.*at reveal/s.test(message) ? 'requires "reveal": true' : message);

describe.skipIf(!hasRecording)("Archon's recording", () => {
  test('every wallet opens to its recorded content', async () => {
    const users = await recordedWorld();
    for (const [name, { decrypted }] of Object.entries(recorded('wallets.json'))) {
      expect(await users[name].call('show_wallet', { reveal: true })).toEqual(decrypted);
    }
  });

  test('all 160 replayable calls give its answers, and change no wallet', async () => {
    const users = await recordedWorld();
    const wallets = () => Object.values(users).map(({ path }) => readFileSync(path));
    const before = wallets();
    const calls = recorded('calls.jsonl').filter(({ replayable }) => replayable);
    expect(calls).toHaveLength(160);
    const remarks = [];
    for (const { seq, wallet, tool, arguments: args, result: theirs } of calls) {
      const ours = await users[wallet].sdk.callTool({ name: tool, arguments: args });
      const label = `call ${seq}, ${tool}`;
      if (theirs.isError) {
        expect.soft(ours.isError && ours.content[0].text, label).toContain(causeOf(theirs.content[0].text));
        continue;
      }
      remarks.push(...ours.content.splice(theirs.content.length).map(({ text }) => `${tool}: ${text}`));
      expect.soft(comparable(ours), label).toEqual(comparable(theirs));
    }
    expect(remarks).toEqual([
      expect.stringMatching(/^archon_verify_file: .* retired/),
      expect.stringMatching(/^archon_get_asset: .* revoked/),
    ]);
    expect(wallets()).toEqual(before);
  });

  test('every resource read gives its answer', async () => {
    const users = await recordedWorld();
    for (const { wallet, uri, result, error } of recorded('resources.jsonl')) {
      const read = users[wallet].sdk.readResource({ uri });
      if (error) await expect(read).rejects.toThrow(error.message);
      else expect(await read).toEqual(result);
    }
  });
});
