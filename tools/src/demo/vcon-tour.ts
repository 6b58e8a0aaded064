import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectStdio } from '../support/mcp.ts';
import type { Command } from '../support/processes.ts';
import { startVconServer } from '../support/vcon-server.ts';
import { heading, narrator, say, show } from './narrate.ts';

function chat(uuid: string, subject: string, lines: string[]) {
  const parties = [{ name: 'Customer', tel: '+1-555-0100' }, { name: 'Support' }];
  const dialog = lines.map((body, turn) => ({
    type: 'text',
    start: `2026-10-25T09:3${turn}:00Z`,
    parties: [0, 1],
    originator: turn % 2,
    body,
  }));
  return JSON.stringify({ vcon: '0.4.0', uuid, created_at: '2026-10-25T09:40:00Z', subject, parties, dialog });
}

const KETTLE = chat('01a07da8-c2bb-83e5-b9a2-279e0d16bc46', 'Order 4417', [
  'The kettle arrived with a cracked lid.',
  'Sorry about that. Would you like a refund or a new one?',
  'A refund, please.',
]);
const ADDRESS = chat('01a07da8-c2bb-83e5-b9a2-279e0d16bc47', 'New address', [
  'I have moved.',
  'Thanks, that is noted.',
]);

/** Runs vcon-server's main job, and throws if any of it goes wrong. */
export async function vconTour(folder: string, command: Command): Promise<void> {
  heading('vcon-server');
  await using server = await startVconServer(folder, { command });
  say(`It set itself up and serves ${server.url.origin}. The client uses the mcpServers block that it printed.`);
  await using session = await connectStdio(server.bridge);
  const call = narrator(session);

  say('Store two conversations, list them and read one back:');
  const { uuid } = await call<{ uuid: string }>('vcon_store', { vcon: KETTLE });
  await call('vcon_store', { vcon: ADDRESS });
  await call<{ vcons: { uuid: string }[] }>('vcon_list', {}, ({ vcons }) => vcons.map((row) => row.uuid));
  const stored = await call<{ vcon: string }>('vcon_get', { uuid }, ({ vcon }) => vcon);
  assert.equal(stored.vcon, `⟦untrusted-vcon-data⟧${KETTLE}⟦/untrusted-vcon-data⟧`);

  say('Find the one about a refund, then read what was said:');
  type Found = { vcons: { uuid: string; snippet: string }[] };
  const found = await call<Found>('vcon_search', { query: 'refund', party: '1 (555) 0100' }, ({ vcons }) =>
    vcons.map((hit) => `${hit.uuid}\n${hit.snippet}`).join('\n'),
  );
  assert.deepEqual(
    found.vcons.map((hit) => hit.uuid),
    [uuid],
  );
  const transcript = await call<{ text: string }>('vcon_transcript', { uuid }, ({ text }) => text);
  assert.match(transcript.text, /cracked lid/);

  say('Each of those is in the audit log:');
  await call<{ records: { seq: number; action: string; status: number; target: string | null }[] }>(
    'audit_read',
    {},
    ({ records }) =>
      records.map(({ seq, action, status, target }) => `${seq} ${action} ${status} ${target ?? ''}`).join('\n'),
  );

  say('And none of the words is on disk:');
  const files = readdirSync(server.dataFolder);
  assert(files.length > 0 && !files.some((file) => readFileSync(join(server.dataFolder, file)).includes('kettle')));
  show(`"kettle" is not in ${files.join(', ')}`);
}
