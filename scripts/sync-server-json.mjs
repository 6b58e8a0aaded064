// Changesets versions only package.json. The MCP registry wants the same number in server.json.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

for (const app of readdirSync('apps')) {
  const read = (file) => JSON.parse(readFileSync(`apps/${app}/${file}`, 'utf8'));
  const { version } = read('package.json');
  const entry = read('server.json');
  const packages = entry.packages.map((published) => ({ ...published, version }));
  writeFileSync(`apps/${app}/server.json`, `${JSON.stringify({ ...entry, version, packages }, null, 2)}\n`);
}
