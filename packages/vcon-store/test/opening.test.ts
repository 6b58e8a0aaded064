import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDriver } from '../src/db/location.ts';
import * as tables from '../src/db/tables.ts';
import { masterKeyId, openStore, storeExists } from '../src/index.ts';
import { hasPostgres, runSql, startPostgres } from '../src/testing/index.ts';
import {
  arrange,
  emptyDatabase,
  expectStored,
  onEachDatabase,
  refusal,
  refuseRows,
  temporaryFolder,
  vcon,
} from './support.ts';

onEachDatabase('opening', (kind) => {
  test('racing starters set an empty database up once', async () => {
    const options = { database: await emptyDatabase(kind), masterKey: randomBytes(32) };
    expect(await storeExists(options.database)).toBe(false);
    const stores = await Promise.all([1, 2, 3, 4].map(() => openStore(options)));
    await Promise.all(stores.map((store) => store.ping().then(() => store.close())));
    expect(stores.filter(({ migration }) => migration.from === 0)).toHaveLength(1);
    expect(await storeExists(options.database)).toBe(true);
  });

  test('a wrong master key, a short one and a newer schema are refused', async () => {
    const { open, options, sql } = await arrange(kind);
    await expect(open({ masterKey: randomBytes(32) })).rejects.toThrow(masterKeyId(options.masterKey));
    expect(await refusal(open({ masterKey: randomBytes(0) }))).toBe('bad-master-key');
    await sql('INSERT INTO store_migrations VALUES (999)');
    expect(await refusal(open())).toBe('newer-schema');
  });

  test("a server's ping fails while the database takes no writes", async () => {
    const { store, sql } = await arrange(kind);
    await store.announceServer();
    const repair = await refuseRows(kind, sql, 'UPDATE', 'leases', 'expires_at > 0');
    await expect(store.ping()).rejects.toThrow();
    await repair();
    await store.ping();
  });

  test('nothing of a transaction is kept when one of its queued writes cannot be sent', async () => {
    const { database, sql } = await arrange(kind);
    const driver = await openDriver(database);
    onTestFinished(() => driver.close());
    const halfDone = driver.transaction(async (session) => {
      await session.query('DELETE FROM masters');
      session.defer(tables.masters.insert, { id: 'new', sealed: Symbol() });
    });
    await expect(halfDone).rejects.toThrow();
    expect(await sql('SELECT id FROM masters')).toHaveLength(1);
  });

  test('one store at a time can claim a data directory, and any number a PostgreSQL database', async () => {
    const { store, open } = await arrange(kind);
    const other = await open();
    store.claimDataDirectory();
    if (kind === 'SQLite') expect(() => other.claimDataDirectory()).toThrow('Another server is using');
    await store.close();
    other.claimDataDirectory();
    await other.ping();
  });

  test("another program's tables are left alone", async () => {
    const database = await emptyDatabase(kind);
    await runSql(database, 'CREATE TABLE vcons (uuid TEXT)');
    expect(await refusal(openStore({ database, masterKey: randomBytes(32) }))).toBe('foreign-data');
    expect(await storeExists(database)).toBe(false);
  });
});

test("the Rust server's data directory is refused untouched", async () => {
  const directory = temporaryFolder();
  writeFileSync(join(directory, 'server.sqlite'), 'theirs');
  expect(await refusal(openStore({ database: { directory }, masterKey: randomBytes(32) }))).toBe('foreign-data');
  expect(readdirSync(directory)).toEqual(['server.sqlite']);
});

test('a data directory is made only on opening, and only for its owner', async () => {
  const { directory } = await emptyDatabase('SQLite');
  await storeExists({ directory });
  expect(existsSync(directory)).toBe(false);
  await arrange('SQLite', { database: { directory } });
  for (const name of ['.', ...readdirSync(directory)]) expect(statSync(join(directory, name)).mode & 0o077).toBe(0);
});

test('a login that the client gives up leaves no socket to keep the process alive', async () => {
  // The test clusters trust everyone. This stands in for one that asks for a password and waits.
  const asksForPassword = Buffer.from('R\0\0\0\x08\0\0\0\x03');
  const server = createServer((socket) => socket.once('data', () => socket.write(asksForPassword)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const password = () => Promise.reject(new Error('no password'));
  const postgres = { host: '127.0.0.1', port: server.address().port, user: 'vcon', ssl: false, password };
  expect(await refusal(storeExists({ postgres }))).toBe('unavailable');
  await once(server.close(), 'close');
}, 5000);

test('a database URL that does not parse is explained without being quoted', async () => {
  const { cause } = await storeExists({ postgres: { connectionString: 'postgres://vcon:hun#ter2@127.0.0.1/x' } }).catch(
    (error) => error,
  );
  expect(cause.message).toBe('Its URL is malformed. In a password, write # as %23, / as %2F and ? as %3F.');
});

test.skipIf(!hasPostgres())('a PostgreSQL host that takes no writes, as a standby, is passed over', async () => {
  const { database, open, sql } = await arrange('PostgreSQL');
  const [{ name }] = await sql('SELECT current_database() AS name');
  await sql(`ALTER DATABASE ${name} SET default_transaction_read_only = on`);
  expect(await refusal(storeExists(database))).toBe('unavailable');
  expect(await refusal(open())).toBe('unavailable');
});

test.skipIf(!hasPostgres())('while PostgreSQL is down all is unavailable, and afterwards nothing is lost', async () => {
  const cluster = await startPostgres();
  onTestFinished(() => cluster.remove());
  const { store, tenant, admin, id } = await arrange('PostgreSQL', {
    database: { postgres: { connectionString: cluster.url } },
  });
  const { token } = await admin.createKey(id, { scopes: ['read'], label: 'reader' });
  const acknowledged = [];
  const writers = [1, 2, 3, 4].map(async () => {
    for (;;) {
      const call = vcon();
      await tenant.create(call);
      acknowledged.push(call);
    }
  });
  const outcomes = Promise.all(writers.map(refusal));
  await expect.poll(() => acknowledged.length, { timeout: 20_000 }).toBeGreaterThan(20);
  await cluster.crash();
  expect(await outcomes).toEqual(Array(4).fill('unavailable'));
  for (const attempt of [
    () => store.authenticate(token),
    () => store.ping(),
    () => tenant.list(),
    () => store.sweep(),
  ]) {
    expect(await refusal(attempt())).toBe('unavailable');
  }

  await cluster.start();
  await store.authenticate(token);
  await Promise.all(acknowledged.map((call) => expectStored(tenant, call)));
});
