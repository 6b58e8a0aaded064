import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Gatekeeper } from '@strongroom/gatekeeper';
import { connect } from '@strongroom/mcp-core/testing';
import { onTestFinished } from 'vitest';
import { Host } from '../../src/host.ts';
import { archonServer, LIMITS } from '../../src/server.ts';
import { readSettings } from '../../src/settings.ts';

export const PASSPHRASE = 'a passphrase for tests';

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'archon-mcp-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Moves a millisecond at each reading, so that no two events share a time. */
function pinnedClock(start) {
  let time = Date.parse(start);
  return { now: () => new Date(time++), advance: (ms) => (time += ms) };
}

/** Tool names are given without `archon_`. */
export function asUser(client) {
  const result = (name, args = {}) => client.callTool({ name: `archon_${name}`, arguments: args });
  const texts = ({ content }) => content.filter(({ type }) => type === 'text').map(({ text }) => text);
  return {
    sdk: client,
    /** The whole result, error or not. */
    result,
    /** The tool's JSON value. Rejects with the text of an error. */
    async call(name, args) {
      const answer = await result(name, args);
      const [json] = texts(answer);
      if (answer.isError) throw new Error(json);
      return json ? JSON.parse(json) : undefined;
    },
    /** The remarks that follow the value, one a line. */
    async notes(name, args) {
      const answer = await result(name, args);
      if (answer.isError) throw new Error(texts(answer)[0]);
      return texts(answer)
        .slice(1)
        .filter((text) => !text.startsWith('provenance: '))
        .join('\n');
    },
  };
}

/**
 * One built-in node, one clock and any number of wallets, each behind a real MCP client in this process. Call it
 * inside a test, which then cleans it up.
 *
 * @example
 * const world = createWorld();
 * const [alice, bob] = await world.people('alice', 'bob');
 * await alice.call('add_alias', { alias: 'bob', did: bob.did });
 */
export function createWorld({ start = '2030-01-01T00:00:00Z', clock = pinnedClock(start) } = {}) {
  const folder = temporaryFolder();
  const node = new Gatekeeper({ dataDir: ':memory:', version: '1.2.3', now: clock.now, collectExpired: false });
  onTestFinished(() => node.close());

  /** A server on the wallet file `<name>.json`. The same name again is a second server on the same wallet. */
  async function wallet(name, { env = {}, approve, era } = {}) {
    const defaults = { ARCHON_NODE_URL: 'local', ARCHON_WALLET_PATH: `${name}.json`, ARCHON_PASSPHRASE: PASSPHRASE };
    const host = new Host(readSettings({ ...defaults, ...env }, folder), { node, now: clock.now });
    const client = await connect(archonServer(host), host, { approve, era, limits: LIMITS });
    onTestFinished(() => client.close());
    return {
      ...asUser(client.sdk),
      path: host.settings.walletPath,
      /** The engine itself, for setting up what no tool would make. */
      session: async () => (await host.engine()).session(),
    };
  }

  /** A wallet with one ID of the same name. */
  async function person(name, options) {
    const user = await wallet(name, options);
    return { ...user, did: await user.call('create_id', { name }) };
  }

  /** Serves the node over HTTP and gives its URL, for `env: { ARCHON_NODE_URL }`. */
  async function serve() {
    const serving = await (await import('@strongroom/gatekeeper/http')).serve(node, { port: 0 });
    onTestFinished(() => serving.close());
    return serving.url;
  }

  const people = (...names) => Promise.all(names.map((name) => person(name)));
  return { folder, clock, node, wallet, person, people, serve };
}
