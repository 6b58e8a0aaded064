// Archon's own server was recorded at work. Given its wallets and its node's data, we must give its answers.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeRecordings } from '../../../packages/did-cid/test/support/recorded.ts';
import { createWorld } from './support/world.ts';

async function recordedWorld({ recorded, path }) {
  const world = createWorld({ start: '2027-01-02T14:53:40Z' });
  await world.node.importDids(recorded('node/events.jsonl').map(({ events }) => events));
  await world.node.processEvents();
  for (const { base64 } of recorded('node/blobs.jsonl')) await world.node.putBlob(Buffer.from(base64, 'base64'));
  const ARCHON_NODE_URL = await world.serve();
  const users = {};
  for (const [name, { file, type, passphrase, defaultRegistry }] of Object.entries(recorded('wallets.json'))) {
    copyFileSync(path(`wallets/${file}`), join(world.folder, file));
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

/** A result with its JSON texts parsed, without the times of retrieval, and without the members that we add. */
function comparable({ content, structuredContent, isError }, added = []) {
  const parse = (text) => text && JSON.parse(text, (key, value) => (key === 'retrieved' ? undefined : value));
  const trimmed = (value) => {
    for (const member of added) delete value?.[member];
    return value;
  };
  const blocks = content.map((block) => (block.type === 'text' && !isError ? trimmed(parse(block.text)) : block));
  return { blocks, structured: trimmed(parse(JSON.stringify(structuredContent))), isError };
}

/** The members that one of our results may have beyond Archon's. */
const addedTo = ({ content, structuredContent = {} }) =>
  ['notes', 'provenance', ...(content[0].type === 'resource' ? ['text'] : [])].filter(
    (member) => !(member in structuredContent),
  );

/** Archon's SDK words a missing guard its own way. */
const causeOf = (message) => (/Input validation error.*at reveal/s.test(message) ? 'requires "reveal": true' : message);

/** The errors for which Archon gives a misleading cause. */
const REWORDED = { 298: 'it was revoked' };

/** The calls whose answer we follow with a note. */
const NOTED = {
  230: /does not cover/,
  245: /holds no backup/,
  286: /retired/,
  288: /^Not valid: it is not what .* signed/,
  289: /^Not valid: it has no proof/,
  293: /^Missing: a credential of the schema/,
  312: /revoked/,
};

describeRecordings((recording) => {
  const { recorded, isWhole } = recording;

  test('every wallet opens to its recorded content', async () => {
    const users = await recordedWorld(recording);
    for (const [name, { decrypted }] of Object.entries(recorded('wallets.json'))) {
      expect(await users[name].call('show_wallet', { reveal: true })).toEqual(decrypted);
    }
  });

  test('the replayable calls give its answers, and change no wallet', async () => {
    const users = await recordedWorld(recording);
    const wallets = () => Object.values(users).map(({ path }) => readFileSync(path));
    const before = wallets();
    const calls = recorded('calls.jsonl').filter(({ replayable }) => replayable);
    expect(calls).toHaveLength(isWhole ? 160 : 28);
    for (const { seq, wallet, tool, arguments: args, result: theirs } of calls) {
      const ours = await users[wallet].sdk.callTool({ name: tool, arguments: args });
      const label = `call ${seq}, ${tool}`;
      if (theirs.isError) {
        expect
          .soft(ours.isError && ours.content[0].text, label)
          .toContain(REWORDED[seq] ?? causeOf(theirs.content[0].text));
        continue;
      }
      const notes = ours.content.splice(theirs.content.length).filter(({ text }) => !text.startsWith('provenance: '));
      expect.soft(notes.map(({ text }) => text).join('\n'), label).toMatch(NOTED[seq] ?? /^$/);
      expect.soft(comparable(ours, addedTo(theirs)), label).toEqual(comparable(theirs));
    }
    expect(wallets()).toEqual(before);
  });

  test('every resource read gives its answer', async () => {
    const users = await recordedWorld(recording);
    for (const { wallet, uri, result, error } of recorded('resources.jsonl')) {
      const read = users[wallet].sdk.readResource({ uri });
      if (error) await expect(read).rejects.toThrow(error.message);
      else expect(await read).toEqual(result);
    }
  });
});
