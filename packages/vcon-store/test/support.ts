import { randomBytes, randomUUID } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, inject, onTestFinished } from 'vitest';
import { openStore, type StoreOptions } from '../src/index.ts';
import { createDatabase, hasPostgres, runSql } from '../src/testing/index.ts';

export type Kind = 'SQLite' | 'PostgreSQL';

export const DAY = 86_400_000;
/** For a sweep after which the test moves the clock by any amount, as the ordinary passing of time. */
export const RARELY = { intervalSeconds: 100 * 365 * 86_400 };
export const ACTOR = '0123456789abcdef';

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'vcon-store-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function emptyDatabase(kind: Kind) {
  if (kind === 'SQLite') return { directory: join(temporaryFolder(), 'data') };
  return { postgres: { connectionString: await createDatabase(inject('postgresUrl')) } };
}

/** A store with one tenant and a clock that moves only when told. */
export async function arrange(kind: Kind, overrides: Partial<StoreOptions> = {}) {
  const clock = { now: Date.parse('2026-10-25T12:00:00Z') };
  const database = overrides.database ?? (await emptyDatabase(kind));
  const options = { database, masterKey: randomBytes(32), clock: () => clock.now, ...overrides };
  const open = async (changes: Partial<StoreOptions> = {}) => {
    const store = await openStore({ ...options, ...changes });
    onTestFinished(() => store.close());
    return store;
  };
  const store = await open();
  const admin = store.admin('cli');
  const { id } = await admin.createTenant({ name: 'acme' });
  const sql = (text, ...parameters) => runSql(database, text, ...parameters);
  return { store, admin, id, tenant: store.tenant(id, ACTOR), clock, open, sql, options, database };
}

export function onEachDatabase(title: string, suite: (kind: Kind) => void) {
  describe(`${title} on SQLite`, () => suite('SQLite'));
  describe.skipIf(!hasPostgres())(`${title} on PostgreSQL`, () => suite('PostgreSQL'));
}

export function vcon(subject = 'Order 4417', uuid: string = randomUUID(), form = 'unsigned') {
  const bytes = Buffer.from(JSON.stringify({ uuid, subject }));
  return { uuid, bytes: form === 'signed' ? signed(bytes) : bytes };
}

export const signed = (bytes: Buffer) => Buffer.from(`{"payload":"${bytes.toString('base64url')}","signatures":[]}`);

/** Half prose and half noise, so that some chunks compress and some hardly do. */
export const largeVcon = (size: number, uuid?: string) =>
  vcon('the caller asked about größe '.repeat(size / 62) + randomBytes(size * 0.375).toString('base64'), uuid);

export const refusal = (operation: Promise<unknown>) =>
  operation.then(
    () => 'not refused',
    (error) => error.code ?? error,
  );

export async function records(log, filter?) {
  const all = [];
  for await (const record of log.export(filter)) all.push(record);
  return all;
}

export const summary = async (log, filter?) => (await records(log, filter)).map((r) => `${r.action} ${r.status}`);

export async function expectStored(tenant, { uuid, bytes }) {
  expect((await (await tenant.read(uuid)).bytes()).equals(bytes)).toBe(true);
}

/** Closing a file drops this process's SQLite locks on it, so use this last, or in a test with one process. */
export const filesHolding = (directory: string, needle: Uint8Array | string) =>
  readdirSync(directory).filter((name) => readFileSync(join(directory, name)).includes(needle));

/** Runs `work` while four clients store and read back, and fails if any of their requests does. */
export async function underLoad(tenant, work: () => Promise<unknown>) {
  let working = true;
  const client = async () => {
    for (let last = false; !last; ) {
      last = !working;
      const call = vcon();
      await tenant.create(call);
      await expectStored(tenant, call);
      await sleep(2);
    }
  };
  const stop = () => {
    working = false;
  };
  await Promise.all([client(), client(), client(), client(), work().finally(stop)]);
}

/** Makes the database refuse to write the rows that meet a condition on one column. Gives the undoing. */
export async function refuseRows(kind: Kind, sql, verb: string, table: string, condition: string) {
  await sql(
    kind === 'SQLite'
      ? `CREATE TRIGGER no_${table} BEFORE ${verb} ON ${table} WHEN new.${condition} BEGIN SELECT RAISE(ABORT, 'no'); END`
      : `ALTER TABLE ${table} ADD CONSTRAINT no CHECK (NOT (${condition})) NOT VALID`,
  );
  return () => sql(kind === 'SQLite' ? `DROP TRIGGER no_${table}` : `ALTER TABLE ${table} DROP CONSTRAINT no`);
}
