import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createDatabase, hasPostgres, hasS3, startPostgres, startS3 } from '@strongroom/vcon-store/testing';
import { temporaryFolder } from '../../support/processes.ts';
import type { startSite } from './site.ts';

export type BackendName = 'SQLite' | 'PostgreSQL' | 'S3';

/** Where a server keeps its data. S3 holds the bodies, beside a SQLite database. */
export interface Backend extends AsyncDisposable {
  name: BackendName;
  /** The options of `startSite` for a new, empty store. */
  emptyStore(): Promise<NonNullable<Parameters<typeof startSite>[0]>>;
}

/** Each backend that is installed, one after the other. */
export async function* backends(): AsyncGenerator<Backend> {
  for (const start of [sqlite, hasPostgres() && postgres, hasS3() && s3]) {
    if (!start) continue;
    await using backend = await start();
    yield backend;
  }
}

async function sqlite(): Promise<Backend> {
  return { name: 'SQLite', emptyStore: async () => ({}), [Symbol.asyncDispose]: async () => {} };
}

async function postgres(): Promise<Backend> {
  const cluster = await startPostgres({ durable: true });
  return {
    name: 'PostgreSQL',
    emptyStore: async () => ({ env: { VCON_DATABASE_URL: await createDatabase(cluster.url) } }),
    [Symbol.asyncDispose]: () => cluster.remove(),
  };
}

async function s3(): Promise<Backend> {
  const [server, folder] = await Promise.all([startS3(), temporaryFolder()]);
  return {
    name: 'S3',
    async emptyStore() {
      const { region, bucket, prefix, endpoint, credentials } = server.emptyPrefix();
      const secret_access_key_file = join(folder.path, 'secret');
      await writeFile(secret_access_key_file, credentials?.secretAccessKey ?? '', { mode: 0o600 });
      const access = { access_key_id: credentials?.accessKeyId, secret_access_key_file };
      const table = { region, bucket, prefix, endpoint, allow_http: true, path_style: true, ...access };
      const lines = Object.entries(table).map(([key, value]) => `storage.s3.${key} = ${JSON.stringify(value)}`);
      return { settings: ['storage.objects = "s3"', ...lines].join('\n') };
    },
    async [Symbol.asyncDispose]() {
      await server.remove();
      await folder[Symbol.asyncDispose]();
    },
  };
}
