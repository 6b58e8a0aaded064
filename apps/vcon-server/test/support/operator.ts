import { stringify } from 'smol-toml';
import { expect, onTestFinished } from 'vitest';
import { ALL_SCOPES, Client } from './client.ts';
import { linesOf, serveBuilt, spawnBuilt } from './command.ts';
import { certificate, createSite } from './site.ts';

/** Someone who runs the built command with one configuration file and one environment. */
export class Operator {
  constructor(site, configFile = site.configFile, env = {}) {
    Object.assign(this, { site, configFile, env });
  }

  /** Of a new site, which is removed when the test ends. Options are those of `createSite`. */
  static async ofNewSite(options = {}) {
    const site = await createSite(options);
    onTestFinished(site.remove);
    return new Operator(site);
  }

  /** With `VCON_DATABASE_URL` set. */
  atUrl(url) {
    return new Operator(this.site, this.configFile, { ...this.env, VCON_DATABASE_URL: url });
  }

  /** With another file in the same folder, which differs in `settings`. */
  withFile(name, settings) {
    return new Operator(this.site, this.site.write(name, stringify({ ...this.site.settings, ...settings })), this.env);
  }

  /** Starts a command line, whose words hold no spaces. */
  start(line) {
    return spawnBuilt([...line.split(' '), '--config', this.configFile], this.env);
  }

  /** Gives `{code, stdout, stderr, lines}`. */
  async run(line) {
    const ended = await this.start(line).exited;
    return { ...ended, lines: linesOf(ended.stdout) };
  }

  /** Gives the first line of a command that must succeed. */
  async does(line) {
    const { code, stderr, lines } = await this.run(line);
    expect(code, `${line}: ${stderr}`).toBe(0);
    return lines[0];
  }

  async isRefused(line, reason) {
    expect(await this.run(line), line).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(reason) });
  }

  /** Starts a server. `as(key)` is a client of it. */
  async serve(...args) {
    const served = await serveBuilt([...args, '--config', this.configFile], this.env);
    return { ...served, as: (key) => new Client({ ...key, port: served.port, ca: certificate.cert }) };
  }

  /** A new tenant's `{tenant, id, token}`. `options` follow `tenant create`. */
  async newTenant(name = 'acme', ...options) {
    const { id } = await this.does(['tenant create', name, ...options].join(' '));
    return this.newKey(id);
  }

  async newKey(tenant) {
    return {
      tenant,
      ...(await this.does(`key create --tenant ${tenant} --label test --scope ${ALL_SCOPES.join(' ')}`)),
    };
  }
}
