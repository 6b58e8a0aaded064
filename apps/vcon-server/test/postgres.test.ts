import { chownSync, existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDatabase, hasPostgres, runSql, startPostgres } from '@strongroom/vcon-store/testing';
import { stringify } from 'smol-toml';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { createLocalhostCertificate } from '../src/setup/certificate.ts';
import { ALL_SCOPES, Client } from './support/client.ts';
import { runCommand, serveBuilt, spawnBuilt } from './support/command.ts';
import { ownServer } from './support/server.ts';
import { certificate, createSite } from './support/site.ts';
import { newVcon } from './support/vcons.ts';

describe.skipIf(!hasPostgres())('PostgreSQL', () => {
  test('two server processes share one database: one winner for each race, and no record lost', async () => {
    const site = await createSite();
    onTestFinished(site.remove);
    const env = { VCON_DATABASE_URL: await createDatabase(inject('postgresUrl')) };
    const config = ['--config', site.configFile];
    const servers = await Promise.all([serveBuilt(config, env), serveBuilt(config, env)]);
    const made = await spawnBuilt(['key', 'create', '--operator', '--label', 'x', ...config], env).exited;
    const atBoth = ({ token }) => servers.map(({ port }) => new Client({ port, token, ca: certificate.cert }));
    const operators = atBoth(JSON.parse(made.stdout));
    const { id: tenant } = await operators[0].tool('admin_tenant_create', { name: 'shared' });
    const newKey = () => operators[1].tool('admin_key_create', { tenant, scopes: ALL_SCOPES, label: 'x' });
    const clients = atBoth(await newKey());
    expect(existsSync(site.settings.data_dir)).toBe(false);

    const followed = [];
    const follow = async (client) => {
      followed.push(...(await client.tool('audit_read', { after: followed.at(-1)?.seq ?? 0 })).records);
    };
    const race = async (send, winning, losing) => {
      const racing = Promise.all([0, 1, 0, 1, 0, 1].map((at, index) => send(clients[at], index)));
      await follow(clients[followed.length % 2]);
      const answers = await racing;
      expect(answers.map(({ outcome }) => outcome).sort()).toEqual([winning, ...Array(5).fill(losing)]);
      return answers.find(({ outcome }) => outcome === winning).version;
    };

    const ROUNDS = 10;
    for (let round = 0; round < ROUNDS; round++) {
      const vcon = newVcon();
      const path = `/vcons/${vcon.uuid}`;
      const first = await race(
        (client, index) => client.request('POST', '/vcons', { ...vcon, index }),
        201,
        'conflict',
      );
      const match = { 'if-match': `"${first}"` };
      const second = await race((client) => client.request('PUT', path, vcon, match), 200, 'precondition-failed');

      const key = await newKey();
      const holders = atBoth(key);
      for (const holder of holders) expect((await holder.get(path)).version).toBe(second);
      const revoking = operators.map((operator) => operator.request('DELETE', `/admin/keys/${key.id}`));
      await Promise.race(revoking);
      for (const holder of holders) expect((await holder.get(path)).outcome).toBe('unauthorized');
      expect((await Promise.all(revoking)).map(({ status }) => status)).toEqual([204, 204]);
    }

    await follow(clients[0]);
    expect(followed.map(({ seq }) => seq)).toEqual(followed.map((_, index) => index + 1));
    const perRound = (name) => followed.filter(({ action }) => action === name).length / ROUNDS;
    expect(['create', 'replace', 'read', 'key_revoke'].map(perRound)).toEqual([6, 6, 2, 2]);
  });

  test('while the database is down requests get 503, and the server recovers by itself', async () => {
    const cluster = await startPostgres();
    onTestFinished(cluster.remove);
    const client = await (await ownServer({ database: 'postgres', cluster: cluster.url })).tenant();
    const vcon = newVcon();
    const version = await client.store(vcon);

    await cluster.crash();
    const during = [
      await client.get('/health'),
      await client.request('POST', '/vcons', newVcon()),
      await client.rpc('ping'),
    ];
    await cluster.start();
    expect(during.map(({ outcome }) => outcome)).toEqual(['unavailable', 'unavailable', 'unavailable']);
    await expect.poll(async () => (await client.get(`/vcons/${vcon.uuid}`)).version, { timeout: 10_000 }).toBe(version);
  });

  test('with a ca_file, the database must show a certificate from that authority', async () => {
    const cluster = await startPostgres();
    onTestFinished(cluster.remove);
    const site = await createSite({ database: 'postgres', cluster: cluster.url });
    onTestFinished(site.remove);
    const trusting = (ca) => {
      const postgres = { ...site.settings.catalog.postgres, ca_file: site.write('ca.pem', ca) };
      return runCommand(
        'tenant',
        'create',
        'acme',
        '--config',
        site.write('tls.toml', stringify({ ...site.settings, catalog: { postgres } })),
      );
    };
    expect((await trusting(certificate.cert)).stderr).toContain('does not support SSL');

    const [{ data_directory: folder }] = await runSql(site.location, 'SHOW data_directory');
    const { uid, gid } = statSync(folder);
    const files = { 'server.crt': certificate.cert, 'server.key': certificate.key, 'postgresql.auto.conf': 'ssl = on' };
    for (const [name, content] of Object.entries(files)) {
      writeFileSync(join(folder, name), content, { mode: 0o600 });
      chownSync(join(folder, name), uid, gid);
    }
    await cluster.crash();
    await cluster.start();
    expect((await trusting((await createLocalhostCertificate()).cert)).stderr).toContain('self-signed certificate');
    expect(await trusting(certificate.cert)).toMatchObject({ code: 0, lines: [{ id: expect.any(String) }] });
  });

  test('of several hosts, the first that answers is used', async () => {
    const url = new URL(await createDatabase(inject('postgresUrl')));
    const noSocketHere = import.meta.dirname;
    const postgres = {
      hosts: [noSocketHere, url.hostname],
      port: +url.port,
      dbname: url.pathname.slice(1),
      user: 'postgres',
    };
    const { operator } = await ownServer({ settings: { catalog: { backend: 'postgres', postgres } } });
    expect((await operator.get('/health')).status).toBe(200);
  });
});
