import { createCipheriv, pbkdf2Sync } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { startDrawbridge } from './support/drawbridge.ts';
import { fakeLightning } from './support/lightning.ts';
import { behindProxy } from './support/proxy.ts';
import { createWorld, PASSPHRASE } from './support/world.ts';

const PHRASE = `${'abandon '.repeat(11)}about`;
const confirm = true;
const reveal = true;
const copiesOf = ({ path }) => readdirSync(`${path}.state/copies`).map((name) => `${path}.state/copies/${name}`);

describe('making a wallet', () => {
  test('create_wallet makes one once, and shows keys only with reveal', async () => {
    const user = await createWorld().wallet('w');
    expect(await user.call('create_wallet')).toEqual({ version: 2, seed: {}, counter: 0, ids: {} });
    const did = await user.call('create_id', { name: 'a' });
    const secrets = { nostr: { nsec: 'nsec1x' }, lightning: { walletId: 'w', adminKey: 'spend', invoiceKey: 'bill' } };
    await (await user.session()).updateActor((id) => Object.assign(id, secrets));
    const id = { did, account: 0, index: 0 };
    expect(await user.call('create_wallet')).toEqual({
      version: 2,
      seed: {},
      counter: 1,
      ids: { a: id },
      current: 'a',
    });
    const shown = await user.call('create_wallet', { reveal });
    expect(shown.ids.a).toEqual({ ...id, ...secrets });
    expect(await user.call('show_wallet', { reveal })).toEqual(shown);
  });

  test('no read or failed change makes one', async () => {
    const world = createWorld();
    const user = await world.wallet('w');
    expect(await user.call('list_ids')).toEqual([]);
    expect(await user.call('get_current_id')).toBeUndefined();
    expect(await user.call('check_wallet')).toEqual({ checked: 0, invalid: 0, deleted: 0 });
    await expect(user.call('show_mnemonic', { reveal })).rejects.toThrow('there is no wallet');
    await expect(user.call('create_asset')).rejects.toThrow('No current ID');
    await expect(user.call('use_id', { name: 'a' })).rejects.toThrow('Unknown ID');
    expect(readdirSync(world.folder)).toEqual([]);
  });

  test('a phrase is taken however it is spaced or capitalised', async () => {
    const user = await createWorld().wallet('w');
    await user.call('import_wallet', {
      recoveryPhrase: ` ${PHRASE.replace('abandon ', 'Abandon,\u00a0')}\r\n`,
      confirm,
    });
    expect(await user.call('show_mnemonic', { reveal })).toBe(PHRASE);
  });

  test.each([
    [PHRASE.replace('about', 'abuot'), 'word 12 is not in'],
    [PHRASE.replace('about', 'zoo'), 'checksum is wrong'],
    [PHRASE.replace(' about', ''), 'it has 11 words'],
    [' ', 'is empty'],
  ])('a mistyped phrase is refused, and the wallet kept: %#', async (recoveryPhrase, cause) => {
    const alice = await createWorld().person('alice');
    await expect(alice.call('import_wallet', { recoveryPhrase, confirm })).rejects.toThrow(cause);
    expect(await alice.call('list_ids')).toEqual(['alice']);
  });

  test('a nonstandard phrase is taken as typed, on request', async () => {
    const world = createWorld();
    await (await world.wallet('w')).call('import_wallet', {
      recoveryPhrase: 'My own ',
      allowNonstandard: true,
      confirm,
    });
    expect(await (await world.wallet('w')).call('show_mnemonic', { reveal })).toBe('My own ');
  });
});

describe('replacing a wallet', () => {
  test.each([
    ['new_wallet', {}],
    ['import_wallet', { recoveryPhrase: PHRASE }],
    ['remove_id', { name: 'alice' }],
  ])('%s first keeps an encrypted copy that restores it', async (tool, args) => {
    const alice = await createWorld().person('alice');
    const note = await alice.notes(tool, { ...args, confirm });
    expect(await alice.call('list_ids')).toEqual([]);
    const [copy] = copiesOf(alice);
    expect(note).toContain(copy);
    expect(statSync(copy).mode & 0o777).toBe(0o600);
    expect(readFileSync(copy, 'utf8')).not.toContain('alice');
    expect(await alice.call('restore_wallet_file', { wallet: JSON.parse(readFileSync(copy, 'utf8')), confirm })).toBe(
      true,
    );
    expect(await alice.call('list_ids')).toEqual(['alice']);
    expect(copiesOf(alice)).toHaveLength(2);
  });

  test('remove_id reports the funds that go with the ID', async () => {
    const front = await startDrawbridge(createWorld());
    fakeLightning(front, { funds: 21 });
    const alice = await front.person('alice');
    await alice.call('add_lightning');
    expect(await alice.notes('remove_id', { name: 'alice', confirm })).toContain('still holds 21 sats');
  });

  test('a wallet that does not open is copied as it is', async () => {
    const world = createWorld();
    const before = readFileSync((await world.person('alice')).path, 'utf8');
    const stranger = await world.wallet('alice', { env: { ARCHON_PASSPHRASE: 'another' } });
    await stranger.call('new_wallet', { confirm });
    expect(readFileSync(copiesOf(stranger)[0], 'utf8')).toBe(before);
  });

  test('both forms restore, with members that other programs added', async () => {
    const world = createWorld();
    const alice = await world.person('alice');
    const shown = await alice.call('show_wallet', { reveal });
    const wallet = { ...shown, theme: 'dark', ids: { alice: { ...shown.ids.alice, colour: 'red' } } };
    const [second, third] = [await world.wallet('second'), await world.wallet('third')];
    await second.call('restore_wallet_file', { wallet, confirm });
    const sealed = await second.call('backup_wallet_file', { reveal });
    expect(Object.keys(sealed)).toEqual(['version', 'seed', 'enc']);
    await third.call('restore_wallet_file', { wallet: sealed, confirm });
    expect(await third.call('show_wallet', { reveal })).toEqual({ ...wallet, seed: expect.anything() });
  });

  test('a backup under another passphrase is refused, and the wallet kept', async () => {
    const world = createWorld();
    const other = await world.person('other', { env: { ARCHON_PASSPHRASE: 'another' } });
    const alice = await world.person('alice');
    const wallet = await other.call('backup_wallet_file', { reveal });
    await expect(alice.call('restore_wallet_file', { wallet, confirm })).rejects.toThrow('Incorrect passphrase');
    expect(await alice.call('list_ids')).toEqual(['alice']);
  });

  test('importing the same phrase again does not give out a used account', async () => {
    const alice = await createWorld().person('alice');
    const recoveryPhrase = await alice.call('show_mnemonic', { reveal });
    expect(await alice.call('import_wallet', { recoveryPhrase, confirm })).toMatchObject({ counter: 1, ids: {} });
  });
});

describe('the passphrase', () => {
  test('changes, and the answer says what the user must now change', async () => {
    const world = createWorld();
    const alice = await world.person('alice');
    expect(await alice.notes('change_passphrase', { newPassphrase: 'the new one', confirm })).toContain(
      'Update ARCHON_PASSPHRASE',
    );
    expect(await alice.call('add_alias', { alias: 'me', did: alice.did })).toBe(true);
    await expect((await world.wallet('alice')).call('list_ids')).rejects.toThrow('Incorrect passphrase');
    const restarted = await world.wallet('alice', { env: { ARCHON_PASSPHRASE: 'the new one' } });
    expect(await restarted.call('list_ids')).toEqual(['alice']);
    await expect(alice.call('change_passphrase', { newPassphrase: '', confirm })).rejects.toThrow('newPassphrase');
  });

  test('PBKDF2_ITERATIONS opens a wallet, but never writes one', async () => {
    const world = createWorld();
    const user = await world.wallet('w', { env: { PBKDF2_ITERATIONS: '7' } });
    const [salt, iv] = [Buffer.alloc(16, 1), Buffer.alloc(12, 2)];
    const cipher = createCipheriv('aes-256-gcm', pbkdf2Sync(PASSPHRASE, salt, 7, 32, 'sha512'), iv);
    const data = Buffer.concat([cipher.update(PHRASE), cipher.final(), cipher.getAuthTag()]);
    const mnemonicEnc = { salt: salt.toString('base64'), iv: iv.toString('base64'), data: data.toString('base64') };
    writeFileSync(user.path, JSON.stringify({ version: 2, seed: { mnemonicEnc }, counter: 0, ids: {} }));
    expect(await user.call('show_mnemonic', { reveal })).toBe(PHRASE);
    await user.call('new_wallet', { confirm });
    expect(await (await world.wallet('w')).call('show_mnemonic', { reveal })).toMatch(/^(\w+ ){11}\w+$/);
  });

  test('an unexpanded placeholder never protects a wallet', async () => {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is what a client leaves behind.
    const user = await createWorld().wallet('w', { env: { ARCHON_PASSPHRASE: '${input:passphrase}' } });
    await expect(user.call('create_id', { name: 'a' })).rejects.toThrow('placeholder');
    await expect(user.call('new_wallet', { confirm })).rejects.toThrow('placeholder');
    expect(existsSync(user.path)).toBe(false);
  });

  test('is needed by wallet tools, but not by node tools', async () => {
    const user = await createWorld().wallet('w', { env: { ARCHON_PASSPHRASE: '' } });
    await expect(user.call('list_ids')).rejects.toThrow('ARCHON_PASSPHRASE is required for wallet-backed MCP tools');
    await expect(user.sdk.readResource({ uri: 'did:cid:x' })).rejects.toThrow('ARCHON_PASSPHRASE is required');
    expect(await user.call('get_version')).toEqual({ version: '1.2.3', commit: 'unknown' });
    expect(await user.call('get_status')).toMatchObject({ dids: { total: 0 } });
    expect(await user.call('list_registries')).toEqual(['local', 'hyperswarm']);
  });
});

describe('checking and fixing', () => {
  test('removes what is revoked or unknown, and moves the current ID on', async () => {
    const alice = await createWorld().person('alice');
    const unknown = (await createWorld().person('elsewhere')).did;
    await alice.call('revoke_did', { did: await alice.call('create_asset', { alias: 'gone' }), confirm });
    await alice.call('add_alias', { alias: 'site', did: 'did:web:example.com' });
    await (await alice.session()).updateActor((id) => Object.assign(id, { owned: [unknown], held: ['junk'] }));
    await alice.call('revoke_did', { did: await alice.call('create_id', { name: 'old' }), confirm });

    expect(await alice.call('check_wallet')).toEqual({ checked: 6, invalid: 3, deleted: 2 });
    const removed = { idsRemoved: 1, ownedRemoved: 1, heldRemoved: 1, aliasesRemoved: 1 };
    expect(await alice.call('fix_wallet', { confirm })).toEqual(removed);
    expect(await alice.call('get_current_id')).toBe('alice');
    expect(await alice.call('list_aliases')).toEqual({ site: 'did:web:example.com' });
    expect(copiesOf(alice)).toHaveLength(1);
  });

  test.each([[[429, { error: 'Rate limit exceeded' }]], [[502, 'Bad Gateway']], [[200, '<html>']], ['hang up']])(
    'removes nothing when the node answers %j',
    async (answer) => {
      const { user, proxy } = await behindProxy(createWorld(), 'alice');
      await user.call('create_asset');
      const before = readFileSync(user.path);
      proxy.intercept = () => answer;
      await expect(user.call('check_wallet')).rejects.toThrow(proxy.url);
      await expect(user.call('fix_wallet', { confirm })).rejects.toThrow(proxy.url);
      expect(readFileSync(user.path)).toEqual(before);
    },
  );

  test('removes nothing on the wrong node', async () => {
    const world = createWorld();
    const asset = await (await world.person('alice')).call('create_asset');
    const lost = await world.wallet('alice', { env: { ARCHON_NODE_URL: await createWorld().serve() } });
    await expect(lost.call('fix_wallet', { confirm })).rejects.toThrow('may be the wrong node');
    await lost.call('create_id', { name: 'here' });
    expect(await lost.call('fix_wallet', { confirm })).toMatchObject({ idsRemoved: 0, ownedRemoved: 0 });
    expect(await lost.call('list_assets', { owner: 'alice' })).toEqual([asset]);
  });
});
