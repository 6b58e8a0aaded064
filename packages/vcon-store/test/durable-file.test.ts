import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFileDurably } from '../src/index.ts';
import { refusal, temporaryFolder } from './support.ts';

test('a durable file is private, replaces another only when told to, and leaves no draft', async () => {
  const folder = join(temporaryFolder(), 'new', 'folder');
  const path = join(folder, 'key');
  await writeFileDurably(path, 'first');
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(await refusal(writeFileDurably(path, 'second'))).toBe('EEXIST');

  async function* broken() {
    yield Buffer.from('half');
    throw new Error('cut off');
  }
  await expect(writeFileDurably(path, broken(), { replace: true })).rejects.toThrow('cut off');
  expect(readFileSync(path, 'utf8')).toBe('first');

  await writeFileDurably(path, 'third', { replace: true });
  expect(readFileSync(path, 'utf8')).toBe('third');
  expect(readdirSync(folder)).toEqual(['key']);
});
