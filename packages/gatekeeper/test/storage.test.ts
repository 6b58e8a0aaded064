import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { DatabaseSync } from '@photostructure/sqlite';
import { MAX_BLOB_BYTES } from '@strongroom/did-cid';
import { beforeEach, expect, it } from 'vitest';
import { newAgent, testNode } from './support/actors.ts';

let dataDir;
beforeEach(() => {
  const parent = mkdtempSync(join(tmpdir(), 'gatekeeper-'));
  dataDir = join(parent, 'node');
  return () => rmSync(parent, { recursive: true });
});

it('makes its files at the first write, for their owner alone, and finds them again', async () => {
  const reader = testNode({ dataDir, readOnly: true }).node;
  const world = testNode({ dataDir });
  expect([await reader.dids(), await world.node.dids(), existsSync(dataDir)]).toEqual([[], [], false]);

  const { did } = await newAgent(world);
  world.node.close();
  expect(statSync(join(dataDir, 'node.db')).mode & 0o777).toBe(0o600);
  expect(await reader.dids()).toEqual([did]);
  await expect(reader.putBlob(Buffer.from('x'))).rejects.toThrow('open for reading only');
});

it('refuses data from a newer release', async () => {
  await testNode({ dataDir }).node.putBlob(Buffer.from('x'));
  new DatabaseSync(join(dataDir, 'node.db')).exec('PRAGMA user_version = 99');
  await expect(testNode({ dataDir }).node.dids()).rejects.toThrow('schema 99');
});

it('loses no change when three processes start on one directory and write one DID', async () => {
  const writer = join(import.meta.dirname, 'support/writer.ts');
  await Promise.all(
    ['a', 'b', 'c'].map((name) =>
      promisify(execFile)(process.execPath, ['--import', 'tsx', writer, dataDir, name, '20']),
    ),
  );
  const { node } = testNode({ dataDir });
  const [did] = await node.dids();
  expect(Object.keys((await node.resolve(did, { verify: true })).didDocumentData)).toHaveLength(60);
});

it('stores blobs from nothing up to the limit', async () => {
  const { node } = testNode();
  for (const size of [0, MAX_BLOB_BYTES]) {
    const bytes = Buffer.alloc(size, 1);
    expect(bytes.equals(await node.getBlob(await node.putBlob(bytes)))).toBe(true);
  }
  await expect(node.putBlob(Buffer.alloc(MAX_BLOB_BYTES + 1))).rejects.toMatchObject({ code: 'too_large' });
  await expect(node.getBlob('bafkreiabsent')).rejects.toMatchObject({ code: 'not_found' });
});
