import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { connectStdio } from '../support/mcp.ts';
import type { Command } from '../support/processes.ts';
import { heading, narrator, say, show } from './narrate.ts';

/** Runs archon-mcp's main job on its built-in node, and throws if any of it goes wrong. */
export async function archonTour(folder: string, command: Command): Promise<void> {
  heading('archon-mcp');
  const env = {
    ARCHON_NODE_URL: 'local',
    ARCHON_WALLET_PATH: join(folder, 'wallet.json'),
    ARCHON_PASSPHRASE: randomBytes(16).toString('hex'),
  };
  await using session = await connectStdio(command, env, folder);
  const call = narrator(session);
  say(`It offers ${(await session.sdk.listTools()).tools.length} tools, here on its built-in node.`);

  say('Make a wallet and an identity, and resolve it:');
  await call('archon_create_wallet');
  const did = await call<string>('archon_create_id', { name: 'alice' });
  const resolved = await call<{ didDocument: { id: string } }>(
    'archon_resolve_did',
    { did: 'alice' },
    (r) => r.didDocument,
  );
  assert.equal(resolved.didDocument.id, did);

  say('Keep some JSON and a file as assets:');
  const data = { title: 'Example', status: 'draft' };
  await call('archon_create_asset_json', { data, alias: 'report' });
  assert.deepEqual(await call('archon_get_asset_json', { id: 'report' }), data);
  const text = 'A line of a long file.\n'.repeat(2000);
  const uri = await call<string>('archon_create_asset_file', {
    file: { name: 'long.txt', encoding: 'utf8', data: text },
  });

  say('That file is too large to put before a model, so it comes as a link, which resources/read follows:');
  await call('archon_get_asset_file', { id: uri });
  const [contents] = (await session.sdk.readResource({ uri })).contents;
  assert(contents && 'blob' in contents && atob(contents.blob) === text);
  show(`${text.length} bytes of ${contents.mimeType}, as stored`);

  say('Sign something. The signature holds, until the content changes:');
  const signed = await call<object>('archon_sign_file', { object: { amount: 5 } });
  assert.equal(await call('archon_verify_file', { object: signed }), true);
  assert.equal(await call('archon_verify_file', { object: { ...signed, amount: 500 } }), false);

  say('Secrets are behind a guard:');
  await assert.rejects(call('archon_show_mnemonic'), (error: Error) => {
    show(error.message);
    return error.message.includes('reveal');
  });
}
