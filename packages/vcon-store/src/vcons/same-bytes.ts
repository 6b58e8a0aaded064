import { createHash } from 'node:crypto';
import type { TenantContext } from '../context.ts';
import type { Tenant } from '../crypto/tenant.ts';
import type { Staged } from './receive.ts';
import { withKeys } from './scan.ts';
import { fingerprintOf, unlessDamaged, unwrapSecrets, VERSION_COLUMNS, type VersionRow, WITH_KEY } from './version.ts';

// The digest of a version in blobs is made of its pieces' digests. Before schema 4 it was the SHA-256 of all its bytes,
// so an incoming vCon has to be read once more to be compared with a large version from then.

const needsWholeDigest = ({ chunk, content }: Staged, { size, location }: VersionRow) =>
  !chunk && size === content.body.size && location !== 'blobs';

export const lacksDigestFor = (staged: Staged, version: VersionRow) =>
  !staged.wholeDigest && needsWholeDigest(staged, version);

export async function addWholeDigest(staged: Staged): Promise<void> {
  const hash = createHash('sha256');
  for await (const piece of staged.content.body.stream()) hash.update(piece);
  staged.wholeDigest = hash.digest();
}

export function isSameBytes(tenant: Tenant, staged: Staged, version: VersionRow): boolean {
  const digest = (needsWholeDigest(staged, version) && staged.wholeDigest) || staged.digest;
  return unwrapSecrets(tenant, version).digest.equals(digest);
}

/** The id of the latest hidden version of a vCon that has the staged bytes. A damaged one matches nothing. */
export async function findHiddenCopy(
  context: TenantContext,
  uuid: string,
  staged: Staged,
): Promise<string | undefined> {
  const fingerprint = fingerprintOf(await context.keyring.find(context.driver, context.tenant), staged.digest);
  const { tenant, rows } = await withKeys<VersionRow>(
    context,
    `SELECT ${VERSION_COLUMNS} FROM versions v /* INDEXED BY versions_by_bytes */ ${WITH_KEY}
     WHERE v.tenant = $1 AND v.uuid = $2 AND v.size = $3 AND v.fingerprint IN ($4, -1) AND v.hidden_at IS NOT NULL`,
    [uuid, staged.content.body.size, fingerprint],
  );
  for (const version of rows.sort((a, b) => b.seq - a.seq)) {
    if (lacksDigestFor(staged, version)) await addWholeDigest(staged);
    if (await unlessDamaged(async () => isSameBytes(tenant, staged, version))) return version.id;
  }
  return undefined;
}
