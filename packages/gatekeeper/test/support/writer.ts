// A process that adds `count` members of its own to an agent's data, as a wallet would: read, change, retry on conflict.
import { sha256 } from '@strongroom/did-cid';
import { Gatekeeper } from '../../src/index.ts';
import { newAgent } from './actors.ts';

const [dataDir, name, count] = process.argv.slice(2);
const node = new Gatekeeper({ dataDir });
const agent = await newAgent({ node, now: () => new Date() }, 'local', sha256('shared'));

for (let done = 0; done < Number(count); ) {
  const { didDocumentData, didDocumentMetadata } = await node.resolve(agent.did);
  const operation = await agent.updateOperation(agent.did, {
    didDocumentData: { ...didDocumentData, [name + done]: 1 },
  });
  if (operation.previd !== didDocumentMetadata.versionId) continue;
  try {
    await node.submit(operation);
    done += 1;
  } catch (error) {
    if (error.code !== 'conflict') throw error;
  }
}
