import { createHash, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { ALL_SCOPES, Client } from './client.ts';
import { runCommand, serveBuilt } from './command.ts';
import { certificate, createSite } from './site.ts';
import { newVcon } from './vcons.ts';

/** A count or duration that the environment can raise, for the long form of a trial. */
export const scale = (name, fallback) => Number(process.env[name] ?? fallback);

/** The time limit of a test that `scale` can lengthen. */
export const LONG = { timeout: 3_600_000 };

/** A site with one tenant and an operator, worked from outside: by commands, and by the built server. */
export async function prepareSite(options = {}) {
  const site = await createSite(options);
  onTestFinished(site.remove);
  const config = ['--config', site.configFile];
  const run = (...args) => runCommand(...args, ...config);
  const client = async (tenant, ...args) => {
    const { token } = (await run('key', 'create', ...args)).lines[0];
    return new Client({ port: 0, ca: certificate.cert, token, tenant });
  };
  async function newTenant(name, label = 'test') {
    const { id } = (await run('tenant', 'create', name)).lines[0];
    return client(id, '--tenant', id, '--label', label, '--scope', ...ALL_SCOPES);
  }
  const member = await newTenant('first');
  const operator = await client(null, '--operator', '--label', 'test');
  async function serve() {
    const served = await serveBuilt(config);
    const { port } = served;
    return { ...served, client: member.with({ port }), operator: operator.with({ port }) };
  }
  return { ...site, run, serve, newTenant, tenant: member.tenant };
}

const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** Writers that store, read and replace, and remember what the server acknowledged. */
export class Load {
  /** What each acknowledged version holds, by its path. */
  versions = new Map();
  /** The audit records that acknowledged requests must have left. */
  records = [];
  /** The outcomes of the other requests. */
  failures = [];
  #writers = [];
  #stopping = false;
  #turns = 0;

  start(clients, writers = 16) {
    this.#stopping = false;
    this.#writers = Array.from({ length: writers }, async (_, index) => {
      while (!this.#stopping) {
        await this.#takeTurn(clients[index % clients.length]).catch((error) => {
          this.failures.push(error.code ?? error.message);
          return sleep(10);
        });
      }
    });
  }

  async stop() {
    this.#stopping = true;
    await Promise.all(this.#writers);
  }

  /** Waits until this many more versions are acknowledged. */
  async advance(versions = 20) {
    const goal = this.versions.size + versions;
    await expect.poll(() => this.versions.size, { interval: 2, timeout: 50_000 }).toBeGreaterThanOrEqual(goal);
  }

  async #takeTurn(client) {
    // One body in twenty is large enough to be kept in chunks, outside its row.
    const vcon = newVcon({ audio: randomBytes(++this.#turns % 20 ? 600 : 450_000).toString('base64') });
    const path = `/vcons/${vcon.uuid}`;
    const acknowledged = async (action, method, to, body = undefined, headers = {}) => {
      const { status, outcome, version } = await client.request(method, to, body, headers);
      if (status >= 300) throw new Error(outcome);
      this.records.push(`${action} ${vcon.uuid} ${version}`);
      if (body) this.versions.set(`/legal${path}/versions/${version}`, digest(body));
      return version;
    };
    const version = await acknowledged('create', 'POST', '/vcons', JSON.stringify(vcon));
    await acknowledged('read', 'GET', path).catch((error) => {
      // Node's word for an answer that ended before its Content-Length.
      throw error.message === 'aborted' ? new Error('download-cut') : error;
    });
    const revised = JSON.stringify(newVcon({ uuid: vcon.uuid }));
    await acknowledged('replace', 'PUT', path, revised, { 'if-match': `"${version}"` });
  }

  /** Every acknowledged version reads back, every record is there, and `check` and `audit verify` pass. */
  async expectNothingLost({ run, tenant }, client) {
    const logged = (await run('audit', 'export', '--tenant', tenant)).lines;
    const records = new Set(logged.map(({ action, target, version }) => `${action} ${target} ${version}`));
    expect(this.records.filter((record) => !records.has(record))).toEqual([]);

    const lost = [];
    const unread = this.versions.entries();
    const readBack = async () => {
      for (const [path, sent] of unread) if (digest((await client.get(path)).bytes) !== sent) lost.push(path);
    };
    await Promise.all(Array.from({ length: 16 }, readBack));
    expect(lost).toEqual([]);

    for (const command of [['check'], ['audit', 'verify', '--admin'], ['audit', 'verify', '--tenant', tenant]]) {
      expect(await run(...command)).toMatchObject({ code: 0, stderr: expect.stringMatching(/^Store: .*\n$/) });
    }
  }
}

/** The most memory that a process has ever had resident. Linux only. */
export function peakMiB({ pid }) {
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024);
}
