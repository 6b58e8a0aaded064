import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { StoreError, type TenantStore, writeFileDurably } from '@strongroom/vcon-store';
import { storeCommand } from './command.ts';

/** Reads that are under way together share a sync of the audit log. */
const AT_ONCE = 32;

export const exportFiles = storeCommand<{ tenant: string; to: string }>({
  usage: 'export files',
  summary: "Writes a tenant's live vCons to a folder, unencrypted and byte for byte as they were stored.",
  options: { '--tenant <id>': 'whose vCons to write', '--to <folder>': 'a new or empty folder' },
  required: ['--tenant', '--to'],

  async run({ tenant: id, to }, { services: { store }, principal }) {
    await store.describeTenant(id);
    await mkdir(to, { recursive: true, mode: 0o700 });
    if ((await readdir(to)).length > 0) throw new Error(`${to} is not empty. Name a new or empty folder.`);

    const tenant = store.tenant(id, principal.id);
    const totals = { bytes: 0, files: 0, tenant: id, to };
    const damaged: string[] = [];
    async function exportOne({ uuid }: { uuid: string }): Promise<void> {
      try {
        const bytes = await writeVcon(tenant, uuid, to);
        totals.bytes += bytes;
        totals.files++;
      } catch (error) {
        const code = error instanceof StoreError && error.code;
        if (code === 'damaged') damaged.push(uuid);
        // One that is gone was deleted since it was listed.
        else if (code !== 'gone') throw error;
      }
    }

    for (let cursor: string | null | undefined; cursor !== null; ) {
      const { vcons, next } = await tenant.list({ limit: 1000, cursor });
      while (vcons.length > 0) await Promise.all(vcons.splice(0, AT_ONCE).map(exportOne));
      cursor = next;
    }
    if (damaged.length > 0)
      throw new Error(`Wrote ${totals.files} files, but not these damaged vCons: ${damaged.join(' ')}`);
    return totals;
  },
});

async function writeVcon(tenant: TenantStore, uuid: string, folder: string): Promise<number> {
  const opened = await tenant.read(uuid, { action: 'export' });
  await writeFileDurably(join(folder, `${uuid}.vcon.json${opened.gzip ? '.gz' : ''}`), opened.body.stream(), {
    replace: true,
  });
  return opened.body.size;
}
