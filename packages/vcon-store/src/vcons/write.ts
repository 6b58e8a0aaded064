import type { VconForm } from '@strongroom/vcon';
import { STORED } from '../audit/chain.ts';
import { recordFailure } from '../audit/record.ts';
import type { Ledger } from '../commit/ledger.ts';
import type { Acting } from '../context.ts';
import * as tables from '../db/tables.ts';
import { hasCode, StoreError } from '../errors.ts';
import { collectObjects } from '../objects/collect.ts';
import type { StoredObject } from '../objects/objects.ts';
import { packExtents, type SealedBody, sealBody } from './body.ts';
import { hiddenVersions, kept, live, onVcon, type Recorder, VCON, type VconRow } from './vcon.ts';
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

interface Held {
  vcon: VconRow | undefined;
  hidden: VersionRow[];
  hasSameBytes(version: VersionRow): boolean;
}

/** Says what to do with an incoming vCon: refuse by throwing, name a version that will do, or add one. */
interface Rule {
  action: string;
  needsHidden?: boolean;
  judge(held: Held): VersionRow | 'add';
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

export const createRule: Rule = {
  action: 'create',
  judge({ vcon, hasSameBytes }) {
    if (!vcon) return 'add';
    if (hasSameBytes(live(vcon))) return vcon;
    throw new StoreError('conflict', 'Another vCon is stored under this uuid. Replace it, naming its current version.');
  },
};

export const replaceRule = (expected: string, action: string): Rule => ({
  action,
  judge({ vcon }) {
    if (replaceable(vcon).id === expected) return 'add';
    throw new StoreError('precondition-failed', 'That is not the current version. Read the vCon again.');
  },
});

export const ingestRule: Rule = {
  action: 'ingest',
  needsHidden: true,
  judge({ vcon, hidden, hasSameBytes }) {
    if (!vcon) return 'add';
    // A damaged version matches nothing, and must not cost the sender a sound one.
    const isCopy = (version: VersionRow) => {
      try {
        return hasSameBytes(version);
      } catch (error) {
        if (hasCode(error, 'damaged')) return false;
        throw error;
      }
    };
    const same = [kept(vcon), ...hidden].find(isCopy);
    if (!same) replaceable(vcon);
    return same ?? 'add';
  },
};

export async function storeVcon(acting: Acting, incoming: IncomingVcon, rule: Rule): Promise<Stored> {
  const { context, tenant } = acting;
  const { objects } = context;
  const { uuid } = incoming;
  const body = await sealBody(incoming.bytes);
  const inRow = body.chunks.length === 1 && objects.place === 'chunks';
  const object = inRow ? undefined : { tenant, version: body.id, place: objects.place };
  let unused = object;

  if (object) {
    await objects
      .upload(object, body.chunks)
      .catch((error) => recordFailure(acting, { action: rule.action, target: uuid }, error));
  }
  try {
    return await onVcon(acting, uuid, {
      action: rule.action,
      changes: true,
      weight: inRow ? body.chunks[0]?.length : 0,
      load: (lookups) =>
        Promise.all([
          lookups.find(VCON, uuid),
          rule.needsHidden ? hiddenVersions(lookups, uuid) : [],
          object && objects.looseState(lookups, object),
        ]),
      opens: ([[vcon]]) => vcon?.id,
      decide([[vcon], hidden, upload], record, ledger): Stored {
        const hasSameBytes = (version: VersionRow) => unwrapSecrets(ledger.tenant, version).digest.equals(body.digest);
        const verdict = rule.judge({ vcon, hidden, hasSameBytes });
        if (verdict !== 'add') {
          record(200, verdict.id);
          return { uuid, version: verdict.id, outcome: 'unchanged' };
        }
        if (object && upload !== 'uploading')
          throw new StoreError('unavailable', 'The upload took too long. Send the vCon again.');
        addVersion(ledger, record, { incoming, body, object, replaced: vcon });
        if (object) objects.adopt(ledger, object);
        unused = undefined;
        return { uuid, version: body.id, outcome: vcon ? 'replaced' : 'created' };
      },
    });
  } finally {
    // What is not removed here, the sweep removes.
    if (unused) await discard(acting, unused).catch(() => {});
  }
}

async function discard({ context }: Acting, object: StoredObject): Promise<void> {
  await context.group.run({ tenant: object.tenant, decide: (ledger) => context.objects.abandon(ledger, object) });
  await collectObjects(context, object.tenant);
}

interface Addition {
  incoming: IncomingVcon;
  body: SealedBody;
  object: StoredObject | undefined;
  replaced: VconRow | undefined;
}

function addVersion(ledger: Ledger, record: Recorder, { incoming, body, object, replaced }: Addition): void {
  if (ledger.row.wraps >= MAX_WRAPS) {
    throw new StoreError('limit-reached', "The tenant's key is worn out. Run vcon-server rekey tenant.");
  }
  ledger.row.wraps += 1;
  const tenant = ledger.tenant.number;
  const { uuid, form } = incoming;
  const { seq, at } = record(replaced ? 200 : 201, body.id, STORED);
  const version = {
    tenant,
    seq,
    uuid,
    id: body.id,
    stored_at: at,
    hidden_at: null,
    form,
    size: body.size,
    inflated_size: body.inflatedSize,
    place: object?.place ?? 'row',
    extents: object ? packExtents(body.chunks) : null,
    body: object ? null : (body.chunks[0] ?? null),
  };
  ledger.defer(tables.versions.insert, version);
  ledger.defer(tables.dataKeys.insert, { tenant, seq, wrapped: wrapSecrets(ledger.tenant, version, body) });
  if (replaced) {
    ledger.defer(setHidden, { tenant, seq: replaced.seq, hidden_at: at });
    ledger.defer(setLatest, { tenant, uuid, state: 'live', seq });
  } else {
    const vcon = { tenant, uuid, state: 'live', seq, first_stored_at: at, held: 0, hold_reason: null };
    ledger.defer(tables.vcons.insert, vcon);
  }
}
