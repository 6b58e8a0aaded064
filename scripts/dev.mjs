// Serves the last build on a set-up of its own, so that unfinished code never migrates a real store.
import { fileURLToPath } from 'node:url';

const inDev = (name) => fileURLToPath(new URL(`../.dev/${name}`, import.meta.url));
process.env.XDG_CONFIG_HOME = inDev('config');
process.env.XDG_DATA_HOME = inDev('data');
for (const name of Object.keys(process.env)) if (name.startsWith('VCON_')) delete process.env[name];
await import('../apps/vcon-server/dist/cli.js');
