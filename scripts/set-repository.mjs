// npm accepts provenance only for a package that names the repository it was built in, which a fork changes.
import { readFileSync, writeFileSync } from 'node:fs';

const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env;
if (!GITHUB_SERVER_URL || !GITHUB_REPOSITORY) throw new Error('Releases are published by the release workflow.');
const home = `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`;

for (const directory of ['packages/mcp-core', 'apps/archon-mcp', 'apps/vcon-server']) {
  const path = `${directory}/package.json`;
  const manifest = JSON.parse(readFileSync(path, 'utf8'));
  manifest.repository = { type: 'git', url: `git+${home}.git`, directory };
  writeFileSync(path, `${JSON.stringify(manifest, null, 2)}\n`);
}
