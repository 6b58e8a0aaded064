import { generateKeyPairSync } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { readClientConfig } from '../src/config/client.ts';
import { readConfig } from '../src/config/server.ts';
import { readTls } from '../src/http/listener.ts';
import { createLocalhostCertificate } from '../src/setup/certificate.ts';
import { runCommand } from './support/command.ts';
import { createSite } from './support/site.ts';

let site;
beforeEach(async () => {
  site = await createSite();
});
afterEach(() => site.remove());

const withSettings = (settings) => site.write('changed.toml', stringify({ ...site.settings, ...settings }));

test('what is left out takes its default', () => {
  expect(readConfig(withSettings({ mcp: {}, limits: { timeouts: { head: 5 } } }))).toMatchObject({
    purge_interval: 3600,
    limits: {
      body: 2 ** 30,
      inflated: 2 ** 30,
      json: { body: 2 ** 24, inflated: 2 ** 26 },
      connections: 512,
      timeouts: { head: 5, read: 60, idle: 120 },
    },
    mcp: { calls_per_second: 100, concurrent: 100, response_bytes: 2 ** 20 },
  });
});

test.each([
  [{ lisen: 'x' }, 'unknown key `lisen`'],
  [{ limits: { timeouts: { raed: 1 } } }, 'unknown key `limits.timeouts.raed`'],
  [{ tls: { cert: 'a' } }, '`tls.key` is required'],
  [{ operator: {} }, '`operator.listen` is required'],
  [{ listen: '8443' }, '`listen` must be an address and a port'],
  [{ purge_interval: 0 }, '`purge_interval` must be at least 1'],
  [{ limits: { body: '16MB' } }, '`limits.body` must be a number'],
  [{ retention_default: '7 years' }, '`retention_default` must be a number of years'],
  [{ public_origin: 'https://example.com' }, '`public_origin` is not supported: it serves browser sign-in'],
  [{ storage: { parquet: {} } }, '`storage.parquet` is not supported'],
  [{ catalog: { backend: 'postgres' } }, '`catalog.backend` must be'],
  [{ data_dir: '~/data' }, '`data_dir` starts with ~'],
  [{ data_dir: 'C:\temp' }, '`data_dir` holds a control character'],
])('%j is refused by name', (settings, message) => {
  expect(() => readConfig(withSettings(settings))).toThrow(message);
});

describe.each([
  ['server', readConfig, () => stringify({ ...site.settings, data_dir: 'données' })],
  ['client', readClientConfig, () => 'url = "https://localhost:8443/mcp"\nkey_file = "clé"\nca = "cert.pem"\n'],
])('a %s file as people save it', (_, read, text) => {
  beforeEach(() => void site.write('clé', '\uFEFFvcs_token\r\n'));

  test('means the same with a byte order mark and CRLF, and its paths start from its folder', () => {
    const clean = read(site.write('saved.toml', text()));
    expect(clean.token ?? clean.data_dir).toBe(clean.url ? 'vcs_token' : join(site.folder, 'données'));
    expect(read(site.write('saved.toml', `\uFEFF${text().replaceAll('\n', '\r\n')}`))).toEqual(clean);
  });

  test.each([
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16 without a mark', (text) => Buffer.from(text.replaceAll('é', 'e'), 'utf16le')],
    ['Latin-1', (text) => Buffer.from(text, 'latin1')],
  ])('is refused in %s, with the remedy', (_, encode) => {
    expect(() => read(site.write('saved.toml', encode(text())))).toThrow('save it as UTF-8');
  });

  test('is refused with a hint when a web page has left a no-break space in it', () => {
    expect(() => read(site.write('pasted.toml', text().replace('= ', '=\u00a0')))).toThrow('invisible or typographic');
  });

  test('is not quoted when its syntax is wrong', () => {
    expect(() => read(site.write('bad.toml', '\nurl = hunter2'))).toThrow(/^(?!.*hunter2).*line 2, column 7/s);
  });
});

describe('secret files', () => {
  const createKey = () => runCommand('key', 'create', '--operator', '--label', 'x', '--config', site.configFile);

  test.each([
    [0o400, true],
    [0o640, true],
    [0o644, false],
    [0o660, false],
  ])('mode %i passes: %s', async (mode, passes) => {
    chmodSync(site.settings.master_key, mode);
    const { code, stderr } = await createKey();
    expect([code, /master_key: .*master\.key .*chmod 600/.test(stderr)]).toEqual([passes ? 0 : 1, !passes]);
  });

  test.each([
    ['missing', (path) => rmSync(path), 'The existing data is sealed under it'],
    ['hexadecimal', () => site.write('master.key', 'ab'.repeat(32)), 'holds 64 bytes'],
    ['another key', () => site.write('master.key', Buffer.alloc(32)), 'master key'],
  ])('a master key that is %s stops every command', async (_, spoil, message) => {
    await createKey();
    spoil(site.settings.master_key);
    expect(await createKey()).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(message) });
  });

  test('with no master key, no store is made', async () => {
    rmSync(site.settings.master_key);
    expect((await createKey()).stderr).toContain('head -c 32 /dev/urandom');
    expect(existsSync(site.settings.data_dir)).toBe(false);
  });

  test("a TLS key must be its certificate's", async () => {
    const key = site.write('other.pem', (await createLocalhostCertificate()).key);
    expect(() => readTls('tls', { ...site.settings.tls, key })).toThrow('tls.key: ');
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const ofAnotherKind = site.write('rsa.pem', privateKey.export({ type: 'pkcs8', format: 'pem' }));
    expect(() => readTls('tls', { ...site.settings.tls, key: ofAnotherKind })).toThrow('tls.key: ');
    expect(() => readTls('tls', { cert: key, key })).toThrow('holds no PEM certificate');
  });
});

test("the original's data directory is refused untouched", async () => {
  mkdirSync(site.settings.data_dir);
  site.write('data/server.sqlite', 'theirs');
  expect((await runCommand('tenant', 'list', '--config', site.configFile)).code).toBe(1);
  expect(readdirSync(site.settings.data_dir)).toEqual(['server.sqlite']);
});
