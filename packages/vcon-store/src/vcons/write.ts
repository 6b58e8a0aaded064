import type { VconForm } from '@strongroom/vcon';
import type { WriteAction } from '../audit/actions.ts';
import { STORED } from '../audit/chain.ts';
import { recordFailure } from '../audit/record.ts';
import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import type { TenantContext } from '../context.ts';
import * as tables from '../db/tables.ts';
import { StoreError } from '../errors.ts';
import { collectObjects } from '../objects/collect.ts';
import type { StoredObject } from '../objects/objects.ts';
import { packExtents, type SealedBody, sealBody } from './body.ts';
import { hiddenVersions, live, onVcon, VCON, type VconRow } from './vcon.ts';
import { unwrapSecrets, type VersionRow, wrapSecrets } from './version.ts';

/** A vCon that has passed `checkVcon`, with its uuid in lower case and the bytes as they were received. */
export interface IncomingVcon {
  uuid: string;
  form: VconForm;
  bytes: Buffer;
}

export interface Stored {
  uuid: string;
  version: string;
  outcome: 'created' | 'replaced' | 'unchanged';
}

export interface Held {
  vcon: VconRow | undefined;
  hidden: VersionRow[];
  hasSameBytes(version: VersionRow): boolean;
}

/**
 * Says what to do with an incoming vCon: refuse by throwing, name a version that will do, or add one. A rule that
 * cannot tell yet lists the versions that it needs to read, and nothing is recorded.
 */
interface Rule<Undecided = never> {
  action: WriteAction;
  needsHidden?: boolean;
  judge(held: Held): VersionRow | 'add' | Undecided;
}

/** Random nonces are safe for this many uses of one key (NIST SP 800-38D, section 8.3). */
const MAX_WRAPS = 2 ** 32;

export const setHidden = tables.versions.update('hidden_at');
export const setLatest = tables.vcons.update('state', 'seq');

export function replaceable<Row extends VconRow>(vcon: Row | undefined): Row {
  const current = live(vcon);
  if (current.form === 'unsigned') return current;
  throw new StoreError('immutable', `The current version is ${current.form}, so it cannot be replaced.`);
}

export const conflict = () =>
  new StoreError('conflict', 'Another vCon is stored under this uuid. Replace it, naming its current version.');

export const createRule: Rule = {
  action: 'create',
  judge({ vcon, hasSameBytes }) {
    if (!vcon) return 'add';
    if (hasSameBytes(live(vcon))) return vcon;
    throw conflict();
  },
};

export const replaceRule = (expected: string, action: WriteAction, { unlessSame = false } = {}): Rule => ({
  action,
  judge({ vcon, hasSameBytes }) {
    const current = replaceable(vcon);
    if (current.id === expected) return unlessSame && hasSameBytes(current) ? current : 'add';
    throw new StoreError('precondition-failed', 'That is not the current version. Read the vCon again.');
  },
});

/** A version that is sealed, and uploaded if it does not fit its row, but belongs to no vCon yet. */
export interface Staged {
  form: VconForm;
  /** Of the audit record that stores it. */
  action: WriteAction;
  body: SealedBody;
  object: StoredObject | undefined;
  isStored: boolean;
}

export function storeVcon(context: TenantContext, incoming: IncomingVcon, rule: Rule): Promise<Stored> {
  return staging(context, incoming, rule.action, (staged) =>
    commitVersions<never>(context, incoming.uuid, [staged], rule),
  );
}

/** Lends a staged version, and removes its upload unless it was stored meanwhile. */
export async function staging<Result>(
  context: TenantContext,
  { uuid, form, bytes }: Omit<IncomingVcon, 'uuid'> & { uuid: string | undefined },
  action: WriteAction,
  use: (staged: Staged) => Promise<Result>,
): Promise<Result> {
  const { objects } = context;
  const body = await sealBody(bytes);
  const inRow = body.chunks.length === 1 && objects.place === 'chunks';
  const object = inRow ? undefined : { tenant: context.tenant, version: body.id, place: objects.place };
  const staged: Staged = { form, action, body, object, isStored: false };
  if (object) {
    await objects.upload(object, body.chunks).catch((error) => recordFailure(context, { action, target: uuid }, error));
  }
  try {
    return await use(staged);
  } finally {
    // What is not removed here, the sweep removes.
    if (object && !staged.isStored) await discard(context, object).catch(() => {});
  }
}

/** Adds the versions in one commit, or none of them. The rule judges the first, and the last becomes current. */
export function commitVersions<Undecided extends VersionRow[]>(
  context: TenantContext,
  uuid: string,
  versions: [Staged, ...Staged[]],
  rule: Rule<Undecided>,
): Promise<Stored | Undecided> {
  const { objects } = context;
  const { digest } = versions[0].body;
  return onVcon(context, uuid, {
    action: rule.action,
    changes: true,
    weight: versions.reduce((sum, { object, body }) => sum + (object ? 0 : (body.chunks[0]?.length ?? 0)), 0),
    load: (lookups) =>
      Promise.all([
        lookups.find(VCON, uuid),
        rule.needsHidden ? hiddenVersions(lookups, uuid) : [],
        ...versions.flatMap(({ object }) => (object ? objects.looseState(lookups, object) : [])),
      ]),
    opens: ([[vcon]]) => vcon?.id,
    decide([[vcon], hidden, ...uploads], record, tenantTx): Stored | Undecided {
      const hasSameBytes = (version: VersionRow) => unwrapSecrets(tenantTx.tenant, version).digest.equals(digest);
      const verdict = rule.judge({ vcon, hidden, hasSameBytes });
      if (Array.isArray(verdict)) return verdict;
      if (verdict !== 'add') {
        record(200, verdict.id);
        return { uuid, version: verdict.id, outcome: 'unchanged' };
      }
      if (uploads.some((upload) => upload !== 'uploading')) {
        throw new StoreError('unavailable', 'The upload took too long. Send the vCon again.');
      }
      return {
        uuid,
        version: addVersions(context, tenantTx, uuid, versions, vcon),
        outcome: vcon ? 'replaced' : 'created',
      };
    },
  });
}

async function discard(context: TenantContext, object: StoredObject): Promise<void> {
  await context.group.run({ tenant: object.tenant, decide: (tenantTx) => context.objects.abandon(tenantTx, object) });
  await collectObjects(context, object.tenant);
}

/** Gives the id of the last. */
function addVersions(
  context: TenantContext,
  tenantTx: TenantTransaction,
  uuid: string,
  versions: Staged[],
  replaced: VconRow | undefined,
) {
  if (tenantTx.row.wraps + versions.length > MAX_WRAPS) {
    throw new StoreError('limit-reached', "The tenant's key is worn out. Run vcon-server rekey tenant.");
  }
  tenantTx.row.wraps += versions.length;
  const { actor } = context;
  const tenant = tenantTx.tenant.number;
  const status = replaced ? 200 : 201;
  const rows = versions.map((staged) => {
    const { form, action, body, object } = staged;
    const { seq, at } = tenantTx.record({ actor, action, status, target: uuid, version: body.id }, STORED);
    const version = {
      tenant,
      seq,
      uuid,
      id: body.id,
      stored_at: at,
      hidden_at: staged === versions.at(-1) ? null : at,
      form,
      size: body.size,
      inflated_size: body.inflatedSize,
      place: object?.place ?? 'row',
      extents: object ? packExtents(body.chunks) : null,
      body: object ? null : (body.chunks[0] ?? null),
    };
    tenantTx.defer(tables.versions.insert, version);
    tenantTx.defer(tables.dataKeys.insert, { tenant, seq, wrapped: wrapSecrets(tenantTx.tenant, version, body) });
    if (object) context.objects.adopt(tenantTx, object);
    staged.isStored = true;
    return version;
  });
  const { id, seq, stored_at: at } = rows.at(-1) as (typeof rows)[number];
  if (replaced) {
    tenantTx.defer(setHidden, { tenant, seq: replaced.seq, hidden_at: at });
    tenantTx.defer(setLatest, { tenant, uuid, state: 'live', seq });
  } else {
    const vcon = { tenant, uuid, state: 'live', seq, first_stored_at: at, held: 0 };
    tenantTx.defer(tables.vcons.insert, vcon);
  }
  return id;
}
