import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  linkSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Keymaster, setAlias } from '../src/index.ts';
import { backends } from '../src/store/backends.ts';
import { Locks } from '../src/store/locks.ts';

function folder() {
  const path = mkdtempSync(join(tmpdir(), 'keymaster-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

const open = (walletPath, options = {}) =>
  new Keymaster({ walletPath, passphrase: 'correct horse', node: new URL('http://127.0.0.1:1'), ...options });
const addAlias = async (keymaster, name) =>
  (await keymaster.session()).updateWallet((wallet) => setAlias(wallet, name, 'did:example:1'));
const aliases = async (keymaster) => Object.keys((await keymaster.session()).wallet.aliases ?? {});

describe.each(['json', 'sqlite'])('a %s wallet', (walletType) => {
  test('is made by a write, for its owner alone, and never by a read', async () => {
    const directory = folder();
    const keymaster = open(join(directory, 'deep/wallet'), { walletType });
    expect(await aliases(keymaster)).toEqual([]);
    expect(readdirSync(directory)).toEqual([]);
    await addAlias(keymaster, 'a');
    expect(statSync(keymaster.store.path).mode & 0o777).toBe(0o600);
  });

  test('is sealed with a new ephemeral key each time', async () => {
    const keymaster = open(join(folder(), 'wallet'), { walletType });
    const headers = new Set();
    for (const name of ['a', 'b', 'c', 'd']) {
      await addAlias(keymaster, name);
      headers.add(JSON.parse(await backends[walletType].read(keymaster.store.path)).enc.split('.')[0]);
      if (name !== 'c') await sleep(5);
    }
    expect(headers.size).toBe(4);
  });

  test('keeps what another writer saved meanwhile', async () => {
    const path = join(folder(), 'wallet');
    const writers = [open(path, { walletType }), open(path, { walletType })];
    await Promise.all(Array.from({ length: 20 }, (_, n) => addAlias(writers[n % 2], `a${n}`)));
    expect(await aliases(writers[0])).toHaveLength(20);
    expect(await aliases(writers[1])).toHaveLength(20);
  });

  test('is read again for a change, in case another writer saved during the call', async () => {
    const path = join(folder(), 'wallet');
    const [ours, theirs] = [open(path, { walletType }), open(path, { walletType })];
    await addAlias(ours, 'a');
    const session = await ours.session();
    await addAlias(theirs, 'b');
    await session.updateWallet((wallet) => setAlias(wallet, 'c', 'did:example:1'));
    expect(await aliases(theirs)).toEqual(['a', 'b', 'c']);
  });

  test('forgets a change that threw', async () => {
    const keymaster = open(join(folder(), 'wallet'), { walletType });
    await addAlias(keymaster, 'a');
    const failing = (await keymaster.session()).updateWallet((wallet) => {
      setAlias(wallet, 'b', 'did:example:2');
      throw new Error('no');
    });
    await expect(failing).rejects.toThrow('no');
    expect(await aliases(keymaster)).toEqual(['a']);
  });

  test('refuses writes when read-only', async () => {
    const directory = folder();
    await expect(addAlias(open(join(directory, 'w'), { walletType, readOnly: true }), 'a')).rejects.toThrow(
      'read-only',
    );
    expect(readdirSync(directory)).toEqual([]);
  });

  test('names the cause for a wrong passphrase or the other type', async () => {
    const path = join(folder(), 'wallet');
    await addAlias(open(path, { walletType }), 'a');
    await expect(open(path, { walletType, passphrase: 'wrong' }).session()).rejects.toThrow('Incorrect passphrase');
    const other = walletType === 'json' ? 'sqlite' : 'json';
    await expect(open(path, { walletType: other }).session()).rejects.toThrow('ARCHON_WALLET_TYPE');
  });
});

test('a version 1 wallet in decrypted form opens, and is next written with nothing in the clear', async () => {
  const path = join(folder(), 'wallet.json');
  const { seed } = await open(path).store.create();
  const old = { version: 1, seed, counter: 0, ids: {}, names: { old: 'did:example:0' }, custom: { kept: true } };
  writeFileSync(path, `\ufeff${JSON.stringify(old)}\r\n`);
  await addAlias(open(path), 'new');
  expect(Object.keys(JSON.parse(readFileSync(path, 'utf8')))).toEqual(['version', 'seed', 'enc']);
  const { wallet } = await open(path).session();
  expect(wallet).toEqual({
    counter: 0,
    ids: {},
    aliases: { old: 'did:example:0', new: 'did:example:1' },
    custom: { kept: true },
  });
});

test('a JSON wallet is replaced whole, never overwritten in place', async () => {
  const directory = folder();
  const [path, oldFile] = [join(directory, 'wallet.json'), join(directory, 'old.json')];
  await addAlias(open(path), 'a');
  linkSync(path, oldFile);

  await addAlias(open(path), 'b');
  expect(await aliases(open(path))).toEqual(['a', 'b']);
  expect(await aliases(open(oldFile))).toEqual(['a']);
});

test('an empty wallet file is an error, and is not replaced', async () => {
  const path = join(folder(), 'wallet.json');
  writeFileSync(path, '');
  await expect(addAlias(open(path), 'a')).rejects.toThrow('it is not JSON');
  expect(readFileSync(path, 'utf8')).toBe('');
});

test('a wallet behind a symbolic link is written in place', async () => {
  const directory = folder();
  await addAlias(open(join(directory, 'real.json')), 'a');
  symlinkSync('real.json', join(directory, 'link.json'));
  await addAlias(open(join(directory, 'link.json')), 'b');
  expect(lstatSync(join(directory, 'link.json')).isSymbolicLink()).toBe(true);
  expect(await aliases(open(join(directory, 'real.json')))).toEqual(['a', 'b']);
  expect(existsSync(join(directory, 'link.json.state'))).toBe(false);
});

describe('locks', () => {
  test('wait for another process, and pass on when it is killed', async () => {
    const directory = folder();
    // The timer keeps `release`, or the work that never ends would be collected, and its lock with it.
    const script = `import { Locks } from '${new URL('../src/store/locks.ts', import.meta.url)}';
      new Locks(() => process.argv[1]).exclusive('x', () => new Promise((release) => setInterval(() => console.log(gc(), release), 20)));`;
    const holder = spawn(process.execPath, [
      '--expose-gc',
      '--import=tsx',
      '--input-type=module',
      '-e',
      script,
      directory,
    ]);
    onTestFinished(() => void holder.kill());
    await once(holder.stdout, 'data');
    const turn = new Locks(() => directory).exclusive('x', () => 'ours');
    expect(await Promise.race([turn, sleep(100, 'waiting')])).toBe('waiting');
    holder.kill('SIGKILL');
    expect(await turn).toBe('ours');
  });

  test.each([
    ['exclusive', 'kept'],
    ['shared', 'kept'],
    ['exclusive', 'deleted'],
  ])('hold on a second %s turn, with their folder %s since the first', async (mode, fate) => {
    const directory = join(folder(), 'locks');
    const [ours, theirs] = [new Locks(() => directory), new Locks(() => directory)];
    await ours[mode]('x', async () => {});
    if (fate === 'deleted') rmSync(directory, { recursive: true });
    await theirs.exclusive('x', () => {});
    const [turn] = await ours[mode]('x', async () => {
      const waiting = theirs.exclusive('x', () => 'theirs');
      expect(await Promise.race([waiting, sleep(50, 'waiting')])).toBe('waiting');
      return [waiting];
    });
    expect(await turn).toBe('theirs');
  });

  test('shared holders run together, and an exclusive one waits for them', async () => {
    const directory = folder();
    const locks = new Locks(() => directory);
    const events = [];
    const hold = async () => {
      events.push('in');
      await sleep(100);
      events.push('out');
    };
    const readers = [locks.shared('x', hold), locks.shared('x', hold)];
    await expect.poll(() => events.length, { interval: 1 }).toBeGreaterThan(0);
    await Promise.all([locks.exclusive('x', () => events.push('alone')), ...readers]);
    expect(events).toEqual(['in', 'in', 'out', 'out', 'alone']);
  });
});
