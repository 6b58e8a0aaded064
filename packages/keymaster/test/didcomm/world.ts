import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Gatekeeper } from '@strongroom/gatekeeper';
import { publishDidcomm } from '../../src/didcomm/index.ts';
import { createId } from '../../src/ids/index.ts';
import { Keymaster } from '../../src/index.ts';

/** One wallet on a node of its own, whose IDs have all published DIDComm. `as(name)` starts a call. */
export async function didcommWorld(...names) {
  const folder = mkdtempSync(join(tmpdir(), 'didcomm-'));
  const node = new Gatekeeper({ dataDir: ':memory:' });
  const keymaster = new Keymaster({ walletPath: join(folder, 'wallet.json'), passphrase: 'test', node });
  const as = async (name) => (await keymaster.session()).as(name);
  const dids = {};
  for (const name of names) {
    dids[name] = await createId(await keymaster.session(), name);
    await publishDidcomm(await as(name));
  }
  return { node, as, dids, close: () => rmSync(folder, { recursive: true }) };
}
