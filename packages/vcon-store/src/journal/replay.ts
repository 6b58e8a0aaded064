import { openTenants } from '../admin/tenants.ts';
import { transact } from '../commit/transaction.ts';
import type { Context } from '../context.ts';
import { SERVER, tenantNumber } from '../ids.ts';
import type { LongJob } from '../maintenance/pace.ts';
import { defaultRetention } from '../retention/changes.ts';
import { noteRestore } from '../retention/restored.ts';
import { FALLBACK_PERIOD } from '../retention/schedule.ts';
import type { TenantWaiting } from '../retention/waiting.ts';
import { formatTime } from '../time.ts';
import { findKept, replayPurges } from '../vcons/replay.ts';
import { applyEntry, type EntryOf, type OpenedEntry, ofKind, openEntries } from './apply.ts';
import { appendToJournal, insertEntry } from './entry.ts';
import { type FoundJournals, type JournalSources, readJournals } from './sources.ts';

/** What applying the journal would erase. */
export interface Erasures {
  versions: number;
  tenants: { id: string; name: string }[];
}

export interface ReplayOptions extends LongJob, JournalSources {
  actor: string;
  /** Leaves out the journal's purges and removals, to get back what was erased by mistake. */
  keepErased?: boolean | undefined;
  /** Called before anything is changed, if something would be erased. Throw to stop. */
  approve?: ((erasures: Erasures) => void) | undefined;
  /** The default period that a copy from before schema 3 is about to be given. */
  retentionDefault?: string | undefined;
}

/** An entry that could not be applied, because the copy lacks its vCon or, for a purge, holds it. */
interface Unapplied {
  kind: 'hold' | 'purge';
  tenant: string;
  uuid: string;
}

export interface Replayed {
  /** The journal files that were applied. */
  journals: string[];
  /** The time of their last entry, or null if none is later than the copy. */
  journal_ends_at: string | null;
  /** How many of each kind the restore had undone. */
  reapplied: Record<'holds' | 'releases' | 'revocations' | 'periods' | 'purges' | 'removals', number>;
  unapplied: Unapplied[];
  /** The purges that the restore has put off. */
  waiting: TenantWaiting[];
  warnings: string[];
}

const SLICE = 500;

const UNDONE = 'holds placed are gone, and released holds, revoked keys, purged vCons and removed tenants are back';

/** Slices of at most `SLICE` entries, each of one tenant. */
function* tenantSlices<Entry extends OpenedEntry>(entries: Entry[]): Generator<[string, Entry[]]> {
  const open = new Map<string, Entry[]>();
  for (const entry of entries) {
    const slice = open.get(entry.sealedBy) ?? [];
    open.set(entry.sealedBy, slice);
    if (slice.push(entry) < SLICE) continue;
    open.delete(entry.sealedBy);
    yield [entry.sealedBy, slice];
  }
  yield* open;
}

/** Compares entries with the store: `kept` are purges whose version it has, and `absent` name a vCon that it never had. */
async function compare(context: Context, entries: EntryOf<'hold' | 'purge'>[]) {
  const found = { kept: [] as EntryOf<'purge'>[], absent: [] as typeof entries };
  for (const [tenant, slice] of tenantSlices(entries)) {
    const wanted = slice.map(({ uuid }) => uuid);
    const { uuids, versions } = await findKept(context, tenant, wanted);
    found.kept.push(...ofKind(slice, 'purge').filter(({ version }) => versions.has(version)));
    found.absent.push(...slice.filter(({ uuid }) => !uuids.has(uuid)));
  }
  return found;
}

async function applyEntries(context: Context, entries: OpenedEntry[], { actor, signal, approve }: ReplayOptions) {
  const { kept: purges, absent } = await compare(context, [...ofKind(entries, 'hold'), ...ofKind(entries, 'purge')]);
  const removed = new Map(ofKind(entries, 'removal').map((entry) => [entry.tenant, entry]));
  const doomed = (await openTenants(context.driver, context.keyring)).filter(({ id }) => removed.has(id));
  if (purges.length + doomed.length > 0) {
    const versions = new Set(purges.map(({ version }) => version)).size;
    approve?.({ versions, tenants: doomed.map(({ id, profile }) => ({ id, name: profile.name })) });
  }

  async function apply(some: Parameters<typeof applyEntry>[2][]): Promise<number> {
    let changed = 0;
    for (const entry of some) {
      signal?.throwIfAborted();
      if (await applyEntry(context, actor, entry)) changed += 1;
    }
    return changed;
  }

  // The order matters. A tenant's period may refer to the default. A purge follows the releases that allowed it, and
  // comes before any hold that was placed on the versions that it left.
  const reapplied = { holds: 0, releases: 0, revocations: 0, periods: 0, purges: 0, removals: 0 };
  reapplied.revocations = await apply(ofKind(entries, 'revocation'));
  const defaultFirst = (a: EntryOf<'period'>, b: EntryOf<'period'>) => Number(!b.tenant) - Number(!a.tenant);
  reapplied.periods = await apply(ofKind(entries, 'period').sort(defaultFirst));
  reapplied.releases = await apply(ofKind(entries, 'release'));
  for (const [tenant, slice] of tenantSlices(purges)) {
    signal?.throwIfAborted();
    reapplied.purges += await replayPurges({ ...context, tenant, actor }, slice);
  }
  reapplied.holds = await apply(ofKind(entries, 'hold'));
  reapplied.removals = await apply(doomed.flatMap(({ id }) => removed.get(id) ?? []));

  const unapplied = new Map<string, Unapplied>();
  for (const { kind, sealedBy: tenant, uuid } of [...absent, ...(await compare(context, purges)).kept]) {
    if (!removed.has(tenant)) unapplied.set(kind + tenant + uuid, { kind, tenant, uuid });
  }
  return { reapplied, unapplied: [...unapplied.values()] };
}

function coverageWarning({ paths, upToDate }: FoundJournals, endsAt: string | null, wasGiven: boolean) {
  if (paths.length === 0) {
    return (
      `No journal was found. Whatever was done after this copy was made is undone: ${UNDONE}. ` +
      'If you have the journal, apply it with restore --in-place --journal <path>.'
    );
  }
  if (upToDate && !wasGiven) return undefined;
  const end = endsAt ? `Its last entry is of ${endsAt}` : 'It has nothing later than this copy';
  return `The journal may be out of date. ${end}. Whatever was done after that is undone: ${UNDONE}.`;
}

function unappliedWarnings(unapplied: Unapplied[]) {
  const count = (kind: Unapplied['kind']) => unapplied.filter((entry) => entry.kind === kind).length;
  return [
    count('hold') > 0 &&
      `Held vCons that this copy lacks: ${count('hold')}. If they are sent again, hold them again. See unapplied.`,
    count('purge') > 0 &&
      `Purged vCons that this copy lacks, or keeps under a hold: ${count('purge')}. Nothing stops those that it lacks from being sent again. See unapplied.`,
  ];
}

/**
 * Makes a restored database catch up with its journal, puts its purges off, and records the restore in every log.
 * If this is interrupted, running it again finishes it.
 */
export async function replayJournal(context: Context, options: ReplayOptions): Promise<Replayed> {
  const { actor, keepErased } = options;
  const found = await readJournals(context, options);
  const entries = await openEntries(context, found.missing);
  const wanted = entries.filter(({ kind }) => !keepErased || (kind !== 'purge' && kind !== 'removal'));
  const { reapplied, unapplied } = await applyEntries(context, wanted, options);

  const hasJournal = found.paths.length > 0;
  const detail = { journal: hasJournal ? (keepErased ? 'applied, erasures undone' : 'applied') : 'none' };
  const waiting = await noteRestore(context, actor, detail);
  await transact(context, async (tx) => {
    const server = await tx.lock(SERVER);
    const { seq } = server.record({ actor, action: 'backup_restore', status: 200, detail });
    if (!found.upToDate) appendToJournal(server, { kind: 'gap' });
    // Entries that changed nothing here are kept too, since a later restore from another backup may need them.
    for (const [index, entry] of found.missing.entries()) {
      tx.defer(insertEntry, { ...entry, log: tenantNumber(SERVER), seq });
      if (index % SLICE === 0) await tx.flush();
    }
  });

  const last = entries.at(-1);
  const endsAt = last ? formatTime(last.at) : null;
  const gap = ofKind(entries, 'gap').at(-1);
  const hasDefault = options.retentionDefault ?? (await defaultRetention(context));
  const warnings = [
    coverageWarning(found, endsAt, Boolean(options.journals?.length)),
    gap &&
      `The journal is complete only from ${formatTime(gap.at)}, when the store was upgraded, or restored without it. Between this copy and then, ${UNDONE}.`,
    ...unappliedWarnings(unapplied),
    hasJournal && keepErased && 'vCons purged and tenants removed after this copy was made are back, as asked.',
    !hasDefault &&
      `This copy has no default retention period, so ${FALLBACK_PERIOD} is used. If that is wrong, run retention set-default.`,
  ].filter((warning) => typeof warning === 'string');
  return { journals: found.paths, journal_ends_at: endsAt, reapplied, unapplied, waiting, warnings };
}
