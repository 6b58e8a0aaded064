import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { openStore } from '@strongroom/vcon-store';
import { expect, vi } from 'vitest';
import { ALL_SCOPES } from '../support/client.ts';
import { Operator } from '../support/operator.ts';
import { newVcon } from '../support/vcons.ts';

export const DAY = 86_400_000;
export const YEAR = 366 * DAY;

/** The built command on a new store, with one tenant, and a system clock that stands where the test puts it. */
export async function world(database, { retention = undefined, ...settings } = {}) {
  const { site } = await Operator.ofNewSite({ database });
  const clock = { now: 0 };
  const setClock = (time) => {
    clock.now = time;
    site.write('clock', String(time));
  };
  const clockFile = site.write('clock', '');
  setClock(Date.parse('2030-03-01T12:00:00Z'));
  const preload = `import { readFileSync } from 'node:fs';
    let last;
    Date.now = () => (last = Number(readFileSync(${JSON.stringify(clockFile)}, 'utf8')) || last);`;
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(site.write('clock.mjs', preload))}` };
  const cli = new Operator(site, site.configFile, env).withFile('cli.toml', settings);
  const operatorKey = await cli.does('key create --operator --label test');
  const sweeps = () => self.server.output.stderr.split('purge sweep purged=').length;
  const self = {
    clock,
    setClock,
    cli,
    /** Starts the server again with these settings, and waits for its first sweep. */
    async serve(more = settings) {
      await self.server?.stop();
      self.server = await cli.withFile('server.toml', { purge_interval: 1, ...more }).serve();
      self.operator = self.server.as(operatorKey);
      self.client &&= self.client.with({ port: self.server.port });
      await vi.waitUntil(() => sweeps() > 1, 20_000);
    },
    /** Waits for a whole sweep that began after now. */
    async swept() {
      const before = sweeps();
      await vi.waitUntil(() => sweeps() > before + 1, 20_000);
    },
    /** Time passes in the ordinary way: the next sweep, that much later, is one that was expected. */
    async pass(time) {
      await self.server.stop();
      setClock(clock.now + time);
      const intervalSeconds = Math.ceil(time / 1000);
      if (time < 10 * DAY) return self.serve({ ...settings, purge_interval: intervalSeconds });
      // No server may be set to sweep this rarely, so the sweep is made here.
      const masterKey = readFileSync(site.settings.master_key);
      const store = await openStore({ database: site.location, masterKey, clock: () => clock.now });
      await store.sweep({ intervalSeconds }).finally(() => store.close());
      return self.serve();
    },
    async key(scopes) {
      const made = await self.operator.tool('admin_key_create', { tenant: self.tenant, scopes, label: 'test' });
      return self.operator.with({ ...made, tenant: self.tenant });
    },
    async stored() {
      const vcon = newVcon();
      await self.client.store(vcon);
      return vcon.uuid;
    },
    async deleted() {
      const uuid = await self.stored();
      await self.client.request('DELETE', `/vcons/${uuid}`);
      return uuid;
    },
    isKept: async (uuid) => (await self.client.get(`/legal/vcons/${uuid}`)).status === 200,
    purgeDates: async (uuid) => (await self.client.get(`/legal/vcons/${uuid}/versions`)).json.map((v) => v.purge_at),
    waiting: async () => (await self.operator.get('/admin/purges')).json,
    records: async (query) => (await self.client.tool('audit_read', query)).records,
    /** The time this much later than the clock, to the second. */
    after: (time) => expect.stringContaining(new Date(clock.now + time).toISOString().slice(0, 19)),
  };
  await self.serve();
  self.tenant = (await self.operator.tool('admin_tenant_create', { name: 'acme', retention })).id;
  self.client = await self.key(ALL_SCOPES);
  return self;
}
