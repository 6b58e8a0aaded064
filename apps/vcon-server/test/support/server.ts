import { randomUUID } from 'node:crypto';
import { Writable } from 'node:stream';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { readConfig } from '../../src/config/server.ts';
import { serverLog } from '../../src/log.ts';
import { startServer } from '../../src/server.ts';
import { openConfiguredStore } from '../../src/store.ts';
import { ALL_SCOPES, Client } from './client.ts';
import { certificate, createSite } from './site.ts';

/** The real server in this process, over TLS on a free port. Options are those of `createSite`, and `clock`. */
async function start({ clock = undefined, ...options }) {
  const site = await createSite(options);
  const config = readConfig(site.configFile);
  const logLines = [];
  const output = new Writable({
    write(line, _, done) {
      logLines.push(String(line));
      done();
    },
  });
  const log = serverLog(config.log, output);
  const store = await openConfiguredStore(config, { intent: 'create', log, clock });
  const running = await startServer({ config, store, log });
  const admin = store.admin('cli');
  const stranger = new Client({ port: running.address.port, ca: certificate.cert });

  /** A client with a new key in this tenant. */
  const key = async (tenant, scopes = ALL_SCOPES, request = {}) =>
    stranger.with({ tenant, ...(await admin.createKey(tenant, { label: 'test', scopes, ...request })) });

  /** A log as it stands, or with null the admin log. Reading it this way leaves no record. */
  async function records(tenant) {
    const all = [];
    for await (const record of store.log(tenant, 'cli').export()) all.push(record);
    return all;
  }

  return {
    site,
    store,
    running,
    logLines,
    stranger,
    operator: stranger.with(await admin.createOperatorKey({ label: 'test' })),
    key,
    records,
    /** A client with every scope but `tenant_admin`, in a new tenant. */
    tenant: async (details = {}) => key((await admin.createTenant({ name: randomUUID(), ...details })).id),
    /** The records that `act` adds to a log, less `seq`, `at` and the counts of `POST /mcp`. */
    async recordedBy(tenant, act) {
      const before = (await records(tenant)).length;
      await act();
      const added = (await records(tenant)).slice(before);
      return added
        .filter(({ action, status }) => action !== 'mcp' || status !== 200)
        .map(({ seq, at, ...rest }) => rest);
    },
    async stop() {
      await running.stop();
      await store.close();
      site.remove();
    },
  };
}

/** One server for all the tests of a suite. Its members are there once they begin. */
export function useServer(options = {}) {
  const server = {};
  beforeAll(async () => void Object.assign(server, await start(options)));
  afterAll(() => server.stop?.());
  return server;
}

/** A server for the current test alone. */
export async function ownServer(options = {}) {
  const server = await start(options);
  onTestFinished(server.stop);
  return server;
}

/** Counts the long texts that this thread, which is the server's too, parses from now on. */
export function watchParsing() {
  const parse = vi.spyOn(JSON, 'parse');
  onTestFinished(() => parse.mockRestore());
  return () => parse.mock.calls.filter(([text]) => text.length > 100_000).length;
}
