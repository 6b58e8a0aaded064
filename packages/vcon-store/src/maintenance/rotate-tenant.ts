import { aboutTenant, administer, lockTenant } from '../admin/change.ts';
import { type KeyRow, labelPurpose } from '../admin/key-rules.ts';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import { type Transaction, transact } from '../commit/transaction.ts';
import type { TenantContext } from '../context.ts';
import { newKey } from '../crypto/tenant.ts';
import * as tables from '../db/tables.ts';
import { hasCode } from '../errors.ts';
import { type HoldRow, reasonPurpose } from '../vcons/holds.ts';
import { setWrappedKey } from '../vcons/purge.ts';
import { keyPurpose, VERSION_COLUMNS, type VersionRow } from '../vcons/version.ts';
import { versionsAfter } from '../vcons/walk.ts';
import { backlogOf } from './backlog.ts';
import { type LongJob, pause } from './pace.ts';

const SLICE = 200;

const setLabel = tables.apiKeys.update('label');
const setReason = tables.holds.update('reason');

/** Undefined if there is nothing to do: it is under the new key already, or it is damaged and stays for `check`. */
function rewrap({ tenant, row }: TenantTransaction, wrapped: Uint8Array | null, purpose: string): Buffer | undefined {
  if (!wrapped || tenant.isCurrent(wrapped)) return undefined;
  try {
    const plain = tenant.unwrap(wrapped, purpose);
    row.wraps += 1;
    return tenant.wrap(plain, purpose);
  } catch (error) {
    if (hasCode(error, 'damaged')) return undefined;
    throw error;
  }
}

/** Each step rewraps a slice, and gives where the next one starts. */
async function rewrapDataKeys(tx: Transaction, tenantTx: TenantTransaction, after: number) {
  const tenant = tenantTx.tenant.number;
  const rows = await tx.query<VersionRow>(versionsAfter(VERSION_COLUMNS), tenant, after, SLICE);
  for (const row of rows) {
    const wrapped = rewrap(tenantTx, row.wrapped, keyPurpose(row));
    if (wrapped) tx.defer(setWrappedKey, { tenant, seq: row.seq, wrapped });
  }
  return rows[SLICE - 1]?.seq;
}

type HoldKey = Pick<HoldRow, 'uuid' | 'id'>;

async function rewrapReasons(
  tx: Transaction,
  tenantTx: TenantTransaction,
  after: HoldKey,
): Promise<HoldKey | undefined> {
  const tenant = tenantTx.tenant.number;
  const rows = await tx.query<HoldRow>(
    'SELECT * FROM holds WHERE tenant = $1 AND (uuid, id) > ($2, $3) ORDER BY uuid, id LIMIT $4',
    tenant,
    after.uuid,
    after.id,
    SLICE,
  );
  for (const { uuid, id, reason } of rows) {
    const wrapped = rewrap(tenantTx, reason, reasonPurpose(uuid));
    if (wrapped) tx.defer(setReason, { tenant, uuid, id, reason: wrapped });
  }
  return rows[SLICE - 1];
}

async function rewrapLabels(tx: Transaction, tenantTx: TenantTransaction): Promise<void> {
  const text = 'SELECT id, label FROM api_keys WHERE tenant = $1';
  for (const { id, label } of await tx.query<Pick<KeyRow, 'id' | 'label'>>(text, tenantTx.tenant.number)) {
    const wrapped = rewrap(tenantTx, label, labelPurpose(id));
    if (wrapped) tx.defer(setLabel, { id, label: wrapped });
  }
}

/**
 * Gives a tenant a new key. From the first commit every server wraps under it and opens under either; the former key
 * is dropped once nothing needs it. A rotation that was interrupted is taken up, not begun again.
 */
export async function rotateTenantKey(
  context: TenantContext,
  id: string,
  { signal, onProgress }: LongJob,
): Promise<void> {
  const attempt = aboutTenant('rekey_tenant', id);
  const { generation, lastSeq } = await administer(context, attempt, async (tx) => {
    const tenantTx = await lockTenant(tx, id);
    const { profile } = tenantTx.tenant;
    if (profile.formerKey === null) {
      tenantTx.changeProfile({
        generation: profile.generation + 1,
        tenantKey: newKey(),
        formerKey: profile.tenantKey,
        awaitingMaster: backlogOf(tenantTx.row, profile),
      });
      tenantTx.forgetErasures();
      tenantTx.row.wraps = 0;
    }
    return { generation: tenantTx.tenant.profile.generation, lastSeq: tenantTx.row.log_seq };
  });

  async function inSlices<At>(
    start: At,
    step: (tx: Transaction, tenantTx: TenantTransaction, at: At) => Promise<At | undefined>,
  ) {
    for (let next: At | undefined = start; next !== undefined; await pause()) {
      signal?.throwIfAborted();
      const at: At = next;
      next = await transact(context, async (tx) => step(tx, await tx.lock(id), at));
    }
  }

  await inSlices(0, async (tx, tenantTx, after) => {
    const next = await rewrapDataKeys(tx, tenantTx, after);
    onProgress?.(Math.min(next ?? lastSeq, lastSeq), lastSeq);
    // Later versions were wrapped under the new key from the start.
    return next !== undefined && next < lastSeq ? next : undefined;
  });
  await inSlices({ uuid: '', id: '' }, rewrapReasons);

  await administer(context, attempt, async (tx, server) => {
    const tenantTx = await lockTenant(tx, id);
    // Otherwise another run finished this rotation and has begun the next, whose former key must stay.
    if (tenantTx.tenant.profile.generation === generation) {
      await rewrapLabels(tx, tenantTx);
      tenantTx.changeProfile({ formerKey: null });
    }
    server.record({ ...attempt, actor: context.actor, status: 200 });
  });
  await context.driver.scrub();
}
