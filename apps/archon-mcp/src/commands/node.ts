import { Gatekeeper } from '@strongroom/gatekeeper';
import { serve } from '@strongroom/gatekeeper/http';
import { environment } from '../env-file.ts';
import { expandPath } from '../settings.ts';
import { VERSION } from '../version.ts';

/** Prints the node's URL, alone on a line, once it is listening. */
export async function runNode({ port, data }: { port: string; data: string }): Promise<void> {
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Error('--port must be a number from 0 to 65535');
  const node = new Gatekeeper({ dataDir: expandPath('--data', data), version: VERSION });
  const { url, close } = await serve(node, { port: Number(port), adminKey: environment().env.ARCHON_ADMIN_API_KEY });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => close().then(() => node.close()));
  console.log(url);
}
