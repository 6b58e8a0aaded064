import { readdir, readFile, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { connectS3, type S3Connection, writeFileDurably } from '@strongroom/vcon-store';

/** Where an export goes. Paths are relative to it, with forward slashes. */
export interface Target {
  /** The names directly under a folder. */
  list(folder: string): Promise<string[]>;
  /** The file appears whole or not at all. Fails if the path is taken, and may fail though the file has arrived. */
  create(path: string, bytes: Uint8Array): Promise<void>;
  /** Undefined if there is no such file. */
  read(path: string): Promise<Uint8Array | undefined>;
  remove(path: string): Promise<void>;
  close?(): void;
}

/** `to` is a folder, or `s3://bucket/prefix` on the server that `s3` gives. */
export async function openTarget(to: string, s3: () => S3Connection): Promise<Target> {
  const [, bucket, prefix = ''] = /^s3:\/\/([^/]+)(?:\/(.*))?$/i.exec(to) ?? [];
  if (bucket) return inBucket(s3(), bucket, prefix === '' || prefix.endsWith('/') ? prefix : `${prefix}/`);
  if (to === '' || /^\w+:\/\//.test(to)) throw new Error('The target must be a folder, or s3://bucket/prefix.');
  return inFolder(resolve(to));
}

function inFolder(root: string): Target {
  return {
    list: (folder) =>
      readdir(join(root, folder)).catch((error) => (error.code === 'ENOENT' ? [] : Promise.reject(error))),
    create: (path, bytes) => writeFileDurably(join(root, path), bytes),
    read: (path) =>
      readFile(join(root, path)).catch((error) => (error.code === 'ENOENT' ? undefined : Promise.reject(error))),
    remove: (path) => rm(join(root, path), { force: true }),
  };
}

async function inBucket(connection: S3Connection, Bucket: string, prefix: string): Promise<Target> {
  const s3 = await connectS3(connection);
  const refused = (cause: unknown): never => {
    throw new Error(`Cannot export to s3://${Bucket}/${prefix}.`, { cause });
  };
  return {
    async list(folder) {
      const Prefix = `${prefix}${folder}/`;
      const names: string[] = [];
      let ContinuationToken: string | undefined;
      do {
        const page = await s3.listObjectsV2({ Bucket, Prefix, ContinuationToken }).catch(refused);
        for (const { Key = '' } of page.Contents ?? []) names.push(Key.slice(Prefix.length));
        ContinuationToken = page.NextContinuationToken;
      } while (ContinuationToken);
      return names;
    },
    async create(path, Body) {
      await s3.putObject({ Bucket, Key: prefix + path, Body, IfNoneMatch: '*' }).catch(refused);
    },
    read: (path) =>
      s3.getObject({ Bucket, Key: prefix + path }).then(
        ({ Body }) => Body?.transformToByteArray(),
        (error) => (error.name === 'NoSuchKey' ? undefined : refused(error)),
      ),
    async remove(path) {
      await s3.deleteObject({ Bucket, Key: prefix + path });
    },
    close: () => s3.destroy(),
  };
}
