import { mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readSettings } from '../src/settings.ts';
import { createWorld, temporaryFolder } from './support/world.ts';

const read = (env, cwd = '/home/me') => readSettings(env, cwd);

test("the defaults are Archon's, and an empty value is no value", () => {
  const settings = read({ ARCHON_NODE_URL: '', ARCHON_WALLET_TYPE: ' ', ARCHON_MCP_READ_ONLY: '' });
  expect(settings).toMatchObject({
    node: new URL('https://archon.technology'),
    walletType: 'json',
    walletPath: '/home/me/wallet.json',
    readOnly: false,
    inlineLimit: 16_384,
    approval: 'person',
    dailyPaymentSats: 100_000,
    allowPrivateHosts: false,
  });
});

test.each([
  [{ ARCHON_MCP_READ_ONLY: 'TRUE' }, { readOnly: true }],
  [{ ARCHON_MCP_READ_ONLY: ' Yes\r' }, { readOnly: true }],
  [{ ARCHON_MCP_READ_ONLY: 'Off' }, { readOnly: false }],
  [{ ARCHON_WALLET_TYPE: 'SQLite' }, { walletType: 'sqlite' }],
  [{ ARCHON_WALLET_PATH: '~/a b/w.json' }, { walletPath: join(homedir(), 'a b/w.json') }],
  [{ ARCHON_NODE_URL: 'Local' }, { node: 'local' }],
  [{ ARCHON_GATEKEEPER_URL: 'http://old:1' }, { node: new URL('http://old:1') }],
  [
    { ARCHON_GATEKEEPER_URL: 'http://old:1', ARCHON_NODE_URL: 'http://new:1/' },
    { node: new URL('http://new:1'), warnings: [] },
  ],
  [{ ARCHON_NODE_URL: 'http://me:pw@new:1/api' }, { warnings: [expect.stringMatching(/which is http:\/\/new:1$/)] }],
  [{ ARCHON_MCP_DAILY_PAYMENT_SATS: '1,000,000' }, { dailyPaymentSats: 1_000_000 }],
  [{ ARCHON_MCP_DAILY_PAYMENT_SATS: '0' }, { dailyPaymentSats: 0 }],
  [{ ARCHON_MCP_TOOLSETS: 'Identity, credentials,' }, { toolsets: ['identity', 'credentials'] }],
  [{ ARCHON_PASSPHRASE: ' as typed ' }, { passphrase: ' as typed ' }],
])('%j is understood', (env, settings) => {
  expect(read(env)).toMatchObject(settings);
});

test.each([
  { ARCHON_MCP_READ_ONLY: 'ture' },
  { ARCHON_WALLET_TYPE: 'redis' },
  { ARCHON_MCP_INLINE_LIMIT: '16k' },
  { ARCHON_MCP_DAILY_PAYMENT_SATS: '1,5' },
  { ARCHON_MCP_APPROVAL: 'none' },
  { ARCHON_NODE_URL: 'localhost:4224' },
  { ARCHON_DEFAULT_REGISTRY: 'two words' },
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is what a client leaves behind.
  { ARCHON_WALLET_PATH: '${workspaceFolder}/wallet.json' },
  { ARCHON_PASSPHRASE_FILE: '/no/such/file' },
  { ARCHON_PASSPHRASE_FILE: 'file', ARCHON_PASSPHRASE: 'both' },
])('%j is refused by name', (env) => {
  expect(() => read(env)).toThrow(Object.keys(env)[0]);
});

test.each(['é word', 'é word\n', '\ufeffé word\r\n'])('the passphrase file %j gives the same passphrase', (content) => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'secret'), content);
  expect(read({ ARCHON_PASSPHRASE_FILE: 'secret' }, folder).passphrase).toBe('é word');
});

test('a passphrase file in UTF-16 is refused', () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'secret'), '\ufeffword', 'utf16le');
  expect(() => read({ ARCHON_PASSPHRASE_FILE: 'secret' }, folder)).toThrow('one line of UTF-8');
});

test('in the root directory the wallet needs an absolute path', () => {
  expect(read({ ARCHON_PASSPHRASE: 'x' }, '/').walletProblem).toContain('ARCHON_WALLET_PATH');
  expect(read({ ARCHON_PASSPHRASE: 'x', ARCHON_WALLET_PATH: '~/w.json' }, '/').walletProblem).toBeUndefined();
});

test('a wallet that cannot be written names its setting', async () => {
  const world = createWorld();
  // A file in the way stops even root, whom no permission would.
  writeFileSync(join(world.folder, 'w.json.state'), '');
  await expect((await world.wallet('w')).call('create_id', { name: 'a' })).rejects.toThrow('ARCHON_WALLET_PATH');
});

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is how a shell user writes it.
test.each(['~', '$HOME', '${HOME}', '%USERPROFILE%'])('%s in a path is the home folder', (home) => {
  expect(read({ ARCHON_WALLET_PATH: `${home}/w.json` }).walletPath).toBe(join(homedir(), 'w.json'));
});

test.each(['$XDG_DATA_HOME/w.json', '%APPDATA%\\w.json', '/home/$USER/w.json', '"~/w.json"', '~me/w.json'])(
  'the path %s makes no folder of that name',
  (ARCHON_WALLET_PATH) => {
    expect(() => read({ ARCHON_WALLET_PATH })).toThrow('without quotes or placeholders');
  },
);

test('a wallet that already lies in a folder named $HOME is still found', () => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, '$HOME'));
  writeFileSync(join(folder, '$HOME/w.json'), '');
  expect(read({ ARCHON_WALLET_PATH: '$HOME/w.json' }, folder).walletPath).toBe(join(folder, '$HOME/w.json'));
});

test('a passphrase file may end in blank lines, warns of a space in the passphrase, and must be UTF-8', () => {
  const path = join(temporaryFolder(), 'passphrase');
  const holding = (content) => {
    writeFileSync(path, content);
    return read({ ARCHON_PASSPHRASE_FILE: path });
  };
  expect(holding('secret\r\n  \r\n')).toMatchObject({ passphrase: 'secret', warnings: [] });
  expect(holding('secret \n')).toMatchObject({ passphrase: 'secret ', warnings: [expect.stringContaining('space')] });
  expect(() => holding(Buffer.from('clé', 'latin1'))).toThrow('UTF-8');
});
