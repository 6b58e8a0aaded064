import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { masterKeyId } from '@strongroom/vcon-store';
import { stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { createLocalhostCertificate } from '../src/setup/certificate.ts';
import { runCommand } from './support/command.ts';
import { onBothDatabases } from './support/site.ts';
import { Load, prepareSite } from './support/trial.ts';
import { newVcon } from './support/vcons.ts';

/** Sends SIGHUP, and gives the lines that the reload logs. */
async function hangUp({ child, output }) {
  const start = output.stderr.length;
  const logged = () => output.stderr.slice(start).match(/(not )?reloaded part=.*\n/g) ?? [];
  child.kill('SIGHUP');
  await expect.poll(logged, { timeout: 20_000 }).toHaveLength(2);
  return logged();
}

onBothDatabases((database) => {
  test('both rotations beside loaded servers fail no request, and the old key then opens nothing', async () => {
    const site = await prepareSite({ database });
    const count = 'postgres' in site.location ? 2 : 1;
    const servers = await Promise.all(Array.from({ length: count }, site.serve));
    const load = new Load();
    load.start(servers.map(({ client }) => client));
    await load.advance(100);
    expect(await site.run('rekey', 'tenant', site.tenant)).toMatchObject({ code: 0, stdout: '' });
    await load.advance();

    const newKey = site.write('new.key', randomBytes(32));
    const master_key_id = masterKeyId(readFileSync(newKey));
    const oldConfig = ['--config', site.write('old.toml', stringify(site.settings))];
    const rekey = async () => (await runCommand('rekey', 'master', '--new-master', newKey, ...oldConfig)).lines;
    const withOldKey = () => runCommand('tenant', 'list', ...oldConfig);
    expect(await rekey()).toMatchObject([{ master_key_id, servers_waiting: count }]);

    site.write('config.toml', stringify({ ...site.settings, master_key: newKey }));
    for (const early of servers.slice(1)) {
      expect((await hangUp(early))[1]).toContain(`master_key_id=${master_key_id} servers_waiting=1`);
    }
    await load.advance();
    expect((await withOldKey()).code).toBe(0);

    await hangUp(servers[0]);
    expect(await withOldKey()).toMatchObject({ code: 1, stderr: expect.stringContaining(master_key_id) });
    expect(await rekey()).toMatchObject([{ master_key_id, servers_waiting: 0 }]);
    await load.advance();
    await load.stop();
    expect(load.failures).toEqual([]);
    await load.expectNothingLost(site, servers[0].client);
  });
});

test('SIGHUP takes up a renewed certificate, and leaves faulty files unused', async () => {
  const site = await prepareSite();
  const server = await site.serve();
  const renewed = await createLocalhostCertificate();

  site.write('cert.pem', renewed.cert);
  site.write('master.key', randomBytes(32));
  expect(await hangUp(server)).toEqual([
    expect.stringMatching(/^not reloaded part=tls .*key\.pem is not/),
    expect.stringMatching(/^not reloaded part=master_key .*sealed under master key/),
  ]);
  await server.client.store(newVcon());

  site.write('key.pem', renewed.key);
  expect((await hangUp(server))[0]).toBe('reloaded part=tls\n');
  await server.client.with({ ca: renewed.cert }).store(newVcon());
  await expect(server.client.with({}).get('/health')).rejects.toThrow('self-signed');
  await server.client.store(newVcon());
});
