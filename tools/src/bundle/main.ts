import { join } from 'node:path';
import { repository } from '../support/processes.ts';
import { packBundle } from './bundle.ts';

for (const app of ['archon-mcp', 'vcon-server'] as const) console.log(await packBundle(app, join(repository, 'dist')));
