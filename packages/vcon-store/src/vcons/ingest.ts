import { appendedIn, isSameConversation, type Outline, type SizeLimits, VconError } from '@strongroom/vcon';
import type { WriteAction } from '../audit/actions.ts';
import { recordFailure } from '../audit/record.ts';
import type { TenantContext } from '../context.ts';
import { asBuffer } from '../crypto/seal.ts';
import { hasCode, StoreError } from '../errors.ts';
import { formatTime } from '../time.ts';
import { inLine, type MakeRoom } from './amend.ts';
import { deriveUuid } from './derived-uuid.ts';
import { askVersion, CARRY_OVER, type History, readHistory } from './history.ts';
import { kept, live } from './vcon.ts';
import type { VersionRow } from './version.ts';
import {
  commitVersions,
  conflict,
  type Held,
  type IncomingVcon,
  replaceable,
  type Staged,
  type Stored,
  staging,
} from './write.ts';

/** A vCon that has passed `checkDelivery`, and so may lack a uuid. */
export interface Delivery extends Omit<IncomingVcon, 'uuid'> {
  uuid: string | undefined;
}

export interface IngestOptions {
  /** Refuses a new version of a stored vCon, as `create` does, in place of storing it. */
  createOnly?: boolean;
  /** What a vCon may grow to when earlier appends are carried over. */
  limits?: SizeLimits;
  makeRoom?: MakeRoom;
}

export interface Ingested extends Omit<Stored, 'outcome'> {
  /** `assigned` is `created`, under a uuid that the vCon does not hold. */
  outcome: Stored['outcome'] | 'assigned';
  /** Why what was appended to the version before is not in this one. */
  leftBehind?: string;
}

/** What to do with a delivery, for as long as `latest` is the latest version under its uuid. */
interface Plan {
  latest: string;
  /** The id of a version with the same JSON value. */
  copy?: string;
  /** The delivery with what had been appended. */
  carried?: Buffer;
  leftBehind?: string;
}

const MAX_ATTEMPTS = 20;
const NO_LIMITS: SizeLimits = { body: Number.POSITIVE_INFINITY, inflated: Number.POSITIVE_INFINITY };

/** Stores whatever a producer sends without losing it, what is there already, or what was appended to that. */
export function ingestVcon(context: TenantContext, delivery: Delivery, options: IngestOptions): Promise<Ingested> {
  const ingestion = new Ingestion(context, delivery, options);
  return staging(context, delivery, ingestion.action, (staged) => ingestion.run(staged));
}

class Ingestion {
  readonly action: WriteAction;
  readonly #context: TenantContext;
  readonly #delivery: Delivery;
  readonly #options: IngestOptions;
  #outlining: Promise<Outline> | undefined;

  constructor(context: TenantContext, delivery: Delivery, options: IngestOptions) {
    this.action = options.createOnly ? 'create' : 'ingest';
    this.#context = context;
    this.#delivery = delivery;
    this.#options = options;
  }

  async run(staged: Staged): Promise<Ingested> {
    const { uuid } = this.#delivery;
    const asSent = uuid && (await this.#storeUnder(uuid, staged));
    if (asSent) return asSent;
    for (const derived of await this.#recording(uuid, this.#derivedUuids())) {
      const stored = await this.#storeUnder(derived, staged);
      if (stored) return stored.outcome === 'created' ? { ...stored, outcome: 'assigned' } : stored;
    }
    return recordFailure(this.#context, { action: this.action, target: uuid }, conflict());
  }

  /** Worked out only when needed: a new uuid, or a retry of the same bytes, is settled without it. */
  #outline(): Promise<Outline> {
    this.#outlining ??= this.#context.reader.ask(this.#delivery.bytes, 'outline');
    return this.#outlining;
  }

  #recording<Result>(target: string | undefined, work: Promise<Result>): Promise<Result> {
    return work.catch((error) => recordFailure(this.#context, { action: this.action, target }, error));
  }

  /**
   * Where else the vCon may go, in order. Each is the same on a retry, and all but the last for a later version too.
   */
  async #derivedUuids(): Promise<string[]> {
    const { driver, keyring } = this.#context;
    const { uuid } = this.#delivery;
    const { label, identity, digest } = await this.#outline();
    const tenant = await keyring.find(driver, this.#context.tenant);
    const beginning = [uuid ?? label, identity.starts[0] ?? identity.created[0], identity.addresses[0]];
    const names = [...(label && !uuid ? [[label]] : []), ...(label ? [beginning] : []), digest];
    return names.map((name) => deriveUuid(tenant, JSON.stringify(name)));
  }

  /** Undefined if the uuid is another conversation's. */
  async #storeUnder(uuid: string, staged: Staged): Promise<Ingested | undefined> {
    let result = await this.#commit(uuid, staged);
    if (!Array.isArray(result)) return result;
    return inLine(this.#context, uuid, async () => {
      for (let attempt = 1; Array.isArray(result); attempt++) {
        const plan = await this.#recording(uuid, this.#plan(result, attempt));
        if (!plan) return undefined;
        result = await this.#commit(uuid, staged, plan);
      }
      return result;
    });
  }

  /** Gives the kept versions, and changes nothing, if the delivery must first be compared with them. */
  async #commit(uuid: string, staged: Staged, plan?: Plan): Promise<Ingested | VersionRow[]> {
    const { action } = this;
    const rule = { action, needsHidden: true, judge: (held: Held) => this.#judge(held, plan) };
    const commit = (...more: Staged[]) => commitVersions<VersionRow[]>(this.#context, uuid, [staged, ...more], rule);
    const { carried: bytes, leftBehind } = plan ?? {};
    const result = await (bytes
      ? staging(this.#context, { uuid, form: 'unsigned', bytes }, CARRY_OVER, commit)
      : commit());
    return leftBehind && !Array.isArray(result) && result.outcome === 'replaced' ? { ...result, leftBehind } : result;
  }

  #judge({ vcon, hidden, hasSameBytes }: Held, plan: Plan | undefined): VersionRow | VersionRow[] | 'add' {
    if (!vcon) return 'add';
    const { createOnly } = this.#options;
    // A damaged version matches nothing, and must not cost the sender a sound one.
    const isCopy = (version: VersionRow) => {
      try {
        return version.id === plan?.copy || hasSameBytes(version);
      } catch (error) {
        if (hasCode(error, 'damaged')) return false;
        throw error;
      }
    };
    const versions = kept(vcon).state === 'live' ? [...hidden, vcon] : hidden;
    const copy = versions.findLast(isCopy);
    if (!copy && plan?.latest !== vcon.id) return versions;
    if (createOnly) live(vcon);
    if (copy) return copy;
    if (createOnly) throw conflict();
    replaceable(vcon);
    return 'add';
  }

  async #plan(versions: VersionRow[], attempt: number): Promise<Plan | undefined> {
    const latest = versions.at(-1);
    if (!latest || attempt > MAX_ATTEMPTS)
      throw new StoreError('unavailable', 'The vCon keeps changing. Send it again.');
    const incoming = await this.#outline();
    const history = await readHistory(this.#context, versions, this.#options.makeRoom);
    const copy = history.byValue.get(incoming.digest);
    if (copy) return { latest: latest.id, copy };
    if (history.latest && !isSameConversation(history.latest.identity, incoming.identity)) return undefined;
    return { latest: latest.id, ...(!this.#options.createOnly && (await this.#carryOver(latest, history, incoming))) };
  }

  async #carryOver(latest: VersionRow, history: History, incoming: Outline): Promise<Omit<Plan, 'latest'>> {
    if (!history.latest) return { leftBehind: 'The version before is damaged.' };
    const { entries: wanted, tags } = appendedIn(history.appends, history.latest, incoming);
    if (wanted.length + tags.add.length + tags.remove.length === 0) return {};
    const { form, bytes } = this.#delivery;
    if (form !== 'unsigned') return { leftBehind: `The new version is ${form}.` };

    const { reader, now } = this.#context;
    const entries = await askVersion(this.#context, latest, 'entries', wanted);
    if (!entries) return { leftBehind: 'The version before is damaged.' };
    try {
      const changes = { entries, tags: { ...tags, time: formatTime(now()) } };
      const carried = asBuffer(await reader.ask(bytes, 'carryOver', changes, this.#options.limits ?? NO_LIMITS));
      return carried.equals(bytes) ? {} : { carried };
    } catch (error) {
      if (error instanceof VconError) return { leftBehind: error.message };
      throw error;
    }
  }
}
