import { accessSync, constants, existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { writeFileDurably } from '@strongroom/vcon-store';
import * as z from 'zod';
import type { Config } from '../config/server.ts';

/** `store.json` in the state folder: the store that this set-up uses. */
const KnownStore = z.object({
  format: z.literal(1),
  store: z.string(),
  instance: z.string(),
  /** Where it is, in words. */
  place: z.string(),
  /** Only on SQLite. */
  directory: z.string().optional(),
  /** The configuration file that the state folder belongs to. */
  config: z.string().optional(),
});
export type KnownStore = z.infer<typeof KnownStore>;

/** `moved.json` in a data directory whose store lives on elsewhere. */
const Moved = z.object({ format: z.literal(1), to: z.string(), at: z.string() });

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Where a set-up keeps what must outlive its data: which store it uses, and the journal. Without `state_dir` that is
 * beside the configuration file, or where nothing can be written there, in the data directory after all.
 */
export function stateFolder({ state_dir, data_dir, file }: Config): string {
  if (state_dir) return state_dir;
  const beside = join(dirname(file), `${parse(file).name}.state`);
  const fallback = join(data_dir, 'state');
  return [beside, fallback].find(existsSync) ?? (isWritable(dirname(file)) ? beside : fallback);
}

function readRecord<T>(path: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    const reason = code
      ? `${code}. Run the server and every command as one user, who owns that folder`
      : 'it is damaged, or from a newer vcon-server. To write it anew, run vcon-server adopt';
    throw new Error(`${path} says which store is in use, and cannot be read: ${reason}.`);
  }
}

const writeRecord = (path: string, record: object) =>
  writeFileDurably(path, `${JSON.stringify({ format: 1, ...record }, null, 2)}\n`, { replace: true });

export const knownFile = (config: Config) => join(stateFolder(config), 'store.json');
export const readKnownStore = (config: Config) => readRecord(knownFile(config), KnownStore);
export const writeKnownStore = (config: Config, known: Omit<KnownStore, 'format'>) =>
  writeRecord(knownFile(config), known);

const movedFile = (directory: string) => join(directory, 'moved.json');
export const readMoved = (directory: string) => readRecord(movedFile(directory), Moved);
export const markMoved = (directory: string, to: string) =>
  writeRecord(movedFile(directory), { to, at: new Date().toISOString() });
export const unmarkMoved = (directory: string) => rmSync(movedFile(directory), { force: true });
