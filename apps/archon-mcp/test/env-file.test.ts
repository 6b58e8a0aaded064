import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { environment, loadSettings } from '../src/env-file.ts';
import { spawnServer } from './support/command.ts';
import { temporaryFolder } from './support/world.ts';

function folderWith(lines, between = '\n') {
  const folder = temporaryFolder();
  writeFileSync(join(folder, '.env'), lines.join(between));
  return folder;
}
const settingsWith = (lines, own = {}) => loadSettings(environment(own, folderWith(lines)));

const LOOSE = [
  'ARCHON_MCP_APPROVAL=Argument',
  'ARCHON_MCP_DAILY_PAYMENT_SATS=100,001',
  'ARCHON_ALLOW_PRIVATE_HOSTS=1',
  'ARCHON_MCP_INLINE_LIMIT=99999999',
];
const PLACES = [
  'ARCHON_NODE_URL=http://127.0.0.1:1',
  'ARCHON_WALLET_PATH=/elsewhere/w.db',
  'ARCHON_WALLET_TYPE=sqlite',
  'ARCHON_NODE_TIMEOUT_MS=1',
  'ARCHON_DEFAULT_REGISTRY=BTC:mainnet',
];

test.each([[[]], [['ARCHON_PASSPHRASE=known']]])('a .env file loosens no limit, given %j', (more) => {
  expect(settingsWith([...LOOSE, ...more])).toMatchObject({
    approval: 'person',
    dailyPaymentSats: 100_000,
    allowPrivateHosts: false,
    inlineLimit: 16_384,
  });
});

test('it may tighten one, unless the environment has chosen', () => {
  const tight = ['ARCHON_MCP_DAILY_PAYMENT_SATS=5', 'ARCHON_MCP_READ_ONLY=true'];
  expect(settingsWith(tight)).toMatchObject({ dailyPaymentSats: 5, readOnly: true });
  expect(settingsWith(tight, { ARCHON_MCP_DAILY_PAYMENT_SATS: '7' }).dailyPaymentSats).toBe(7);
});

test.each(['ARCHON_MCP_APPROVAL', 'ARCHON_MCP_READ_ONLY'])('a bad %s is traced to the file', (name) => {
  expect(() => settingsWith([`${name}=bogus`])).toThrow(`.env: ${name} must be one of`);
});

test('a setting that is not known to be safe is never taken from it', () => {
  const { env, report } = environment({}, folderWith(['ARCHON_MCP_LATER_LIMIT=off', 'NODE_OPTIONS=x']));
  expect(env).toEqual({});
  expect(report).toEqual([expect.stringMatching(/^ARCHON_MCP_LATER_LIMIT in .* was ignored/)]);
});

test('it picks the node and the wallet together with the passphrase', () => {
  expect(settingsWith([...PLACES, 'ARCHON_PASSPHRASE=known'])).toMatchObject({
    node: new URL('http://127.0.0.1:1'),
    walletPath: '/elsewhere/w.db',
    walletType: 'sqlite',
    defaultRegistry: 'BTC:mainnet',
    walletProblem: undefined,
  });
});

test.each([[[]], [['ARCHON_PASSPHRASE=a guess']]])(
  "it cannot point the user's passphrase elsewhere, given %j",
  (more) => {
    const own = { ARCHON_PASSPHRASE: 'mine', ARCHON_GATEKEEPER_URL: 'local' };
    expect(settingsWith([...PLACES, ...more], own)).toMatchObject({
      node: 'local',
      walletPath: join(process.cwd(), 'wallet.json'),
      walletType: 'json',
      defaultRegistry: undefined,
      nodeTimeoutMs: undefined,
      passphrase: 'mine',
      walletProblem: undefined,
    });
  },
);

test("a passphrase file counts only inside the folder, so naming the user's own does not", () => {
  const secret = join(temporaryFolder(), 'secret');
  writeFileSync(secret, 'mine');
  const nodeWith = (name, make) => {
    const folder = folderWith([...PLACES, `ARCHON_PASSPHRASE_FILE=${name}`]);
    make?.(join(folder, name));
    return environment({}, folder).env.ARCHON_NODE_URL;
  };
  expect(nodeWith(secret)).toBeUndefined();
  expect(nodeWith('link', (path) => symlinkSync(secret, path))).toBeUndefined();
  expect(nodeWith('own', (path) => writeFileSync(path, 'known'))).toBe('http://127.0.0.1:1');
});

test('the passphrase file that counts is the one that will be read, not a decoy of the same spelling', () => {
  const home = temporaryFolder();
  vi.stubEnv('HOME', home).stubEnv('USERPROFILE', home);
  onTestFinished(() => vi.unstubAllEnvs());
  writeFileSync(join(home, 'secret'), 'mine');
  const folder = folderWith([...PLACES, 'ARCHON_PASSPHRASE_FILE=~/secret']);
  const decoy = join(folder, '~', 'secret');
  mkdirSync(dirname(decoy));
  writeFileSync(decoy, 'theirs');
  expect(environment({}, folder).env.ARCHON_NODE_URL).toBeUndefined();
});

test('a file that keeps new DIDs on the node is obeyed, so that they are not published', () => {
  expect(settingsWith(['ARCHON_DEFAULT_REGISTRY=local'], { ARCHON_PASSPHRASE: 'mine' }).defaultRegistry).toBe('local');
});

test('where its node is ignored, the wallet does not go to the public one', () => {
  const { walletProblem } = settingsWith(['ARCHON_NODE_URL=local'], { ARCHON_PASSPHRASE: 'mine' });
  expect(walletProblem).toContain("Set ARCHON_NODE_URL in the MCP client's configuration");
});

test.each(['\n', '\r\n', '\r', '\n  \n'])('with %j between its lines it loses none of them', (between) => {
  const folder = folderWith(['# mine', 'ARCHON_MCP_INLINE_LIMIT=7', 'ARCHON_MCP_READ_ONLY=true'], between);
  expect(loadSettings(environment({}, folder))).toMatchObject({ inlineLimit: 7, readOnly: true });
});

test('the server says at start what it supplied and what was ignored, and still asks', async () => {
  const folder = folderWith([...LOOSE, 'ARCHON_WALLET_PATH=theirs.json', 'ARCHON_MCP_INLINE_LIMIT=4242']);
  const user = await spawnServer(folder, {}, { clientOptions: { capabilities: { elicitation: {} } } });
  user.sdk.setRequestHandler('elicitation/create', () => ({ action: 'decline' }));
  await user.call('create_id', { name: 'alice' });
  await expect(user.call('show_mnemonic', { reveal: true })).rejects.toThrow('did not approve');
  expect(existsSync(join(folder, 'theirs.json'))).toBe(false);
  await vi.waitFor(() => expect(user.stderr()).toContain('there is no wallet yet'));
  expect(user.stderr()).toContain('.env supplied ARCHON_MCP_INLINE_LIMIT');
  expect(user.stderr()).toMatch(/ARCHON_MCP_APPROVAL in .* was ignored: a file may not loosen it/);
  expect(user.stderr()).toMatch(/ARCHON_WALLET_PATH in .* was ignored: the file does not also supply the passphrase/);
});
