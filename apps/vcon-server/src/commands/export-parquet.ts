import type { S3Connection } from '@strongroom/vcon-store';
import { s3Connection } from '../config/s3.ts';
import type { Config } from '../config/server.ts';
import { print, storeCommand } from './command.ts';
import { longJob } from './progress.ts';

export const exportParquet = storeCommand<{ tenant: string; to: string; since?: string; until?: string }>({
  usage: 'export parquet',
  summary: "Writes a tenant's kept versions as Parquet: sealed bodies, and the metadata that its level allows.",
  options: {
    '--tenant <id>': 'whose versions to write',
    '--to <target>': 'a folder, or s3://bucket/prefix',
    '--since <time>': 'only those stored at or after this RFC 3339 time',
    '--until <time>': 'only those stored before this RFC 3339 time',
  },
  required: ['--tenant', '--to'],

  async run({ tenant: id, to, since, until }, { services: { store, config }, principal }) {
    const parquet = await import('@strongroom/vcon-parquet');
    const tenant = store.tenant(id, principal.id);
    const target = await parquet.openTarget(to, () => exportConnection(config));
    try {
      const exported = await longJob('exporting', (job) =>
        parquet.exportParquet(tenant, target, { ...job, since, until }),
      );
      await print({ ...exported, to });
      if (exported.skipped > 0) throw new Error(`The export lacks ${exported.skipped} damaged versions. Run check.`);
    } finally {
      target.close?.();
    }
  },
});

function exportConnection(config: Config): S3Connection {
  if (config.export.s3) return s3Connection('export.s3', config.export.s3);
  if (config.storage.s3) return s3Connection('storage.s3', config.storage.s3);
  throw new Error('To export to a bucket, add an [export.s3] or [storage.s3] table to the configuration.');
}
