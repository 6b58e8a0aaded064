// Runs the official suite against the fixture. The arguments are the command that starts the suite.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { httpListener } from '../../src/index.ts';
import { fixture } from './fixture.ts';

const [command, ...args] = process.argv.slice(2);
const http = createServer().listen(0, '127.0.0.1');
await once(http, 'listening');
const origin = `http://127.0.0.1:${http.address().port}`;
http.on('request', httpListener(fixture, { authenticate: () => ({}), origins: [origin] }));

for (const revision of ['2026-07-28', '2025-11-25']) {
  const options = ['--url', `${origin}/mcp`, '--requirements', revision];
  const [code] = await once(spawn(command, [...args, 'server', ...options], { stdio: 'inherit' }), 'exit');
  if (code !== 0) process.exitCode = 1;
}
http.close().closeAllConnections();
