import { builtCommand, temporaryFolder } from '../support/processes.ts';
import { archonTour } from './archon-tour.ts';
import { say } from './narrate.ts';
import { vconTour } from './vcon-tour.ts';

await using folder = await temporaryFolder();
await vconTour(folder.path, builtCommand('vcon-server'));
await archonTour(folder.path, builtCommand('archon-mcp'));
say('All of that ran offline, in a temporary folder that is removed now.');
