import { appendedIn, isSameConversation, type Outline, VconError } from '@strongroom/vcon';
import type { WriteAction } from '../audit/actions.ts';
import { recordFailure } from '../audit/record.ts';
import type { TenantContext } from '../context.ts';
import { hasCode, StoreError } from '../errors.ts';
import type { Upload } from '../objects/upload.ts';
import { formatTime } from '../time.ts';
import { whileChanging } from './append.ts';
import { deriveUuid } from './derived-uuid.ts';
import { type History, readHistory, readVersion } from './history.ts';
import { type Received, receiveVcon, type SentVcon, type Staged, stageChanged } from './receive.ts';
import { findHiddenCopy } from './same-bytes.ts';
import { kept, live } from './vcon.ts';
import type { VersionRow } from './version.ts';
import {
  commitVersions,
  conflict,
  type Existing,
  replaceable,
  type Stored,
  type Undecided,
  uploading,
} from './write.ts';

export interface IngestOptions {
  /** Refuses a new version of a stored vCon, as `create` does, in place of storing it. */
  createOnly?: boolean;
}

export interface Ingested extends Omit<Stored, 'outcome'> {
  /** `assigned` is `created`, under a uuid that the vCon does not hold. */
  outcome: Stored['outcome'] | 'assigned';
  /** Why what was appended to the version before is not in this one. */
  leftBehind?: string;
  /** The uuid that the vCon holds, if that is valid. */
  sentUuid?: string | undefined;
}

/** What to do with a delivery, for as long as `latest` is the latest version under its uuid. */
interface Plan {
  latest: string;
  /** The id of a version with the same bytes, or the same JSON value. */
  copy?: string;
  /** The delivery with what had been appended. */
  carried?: Staged;
  leftBehind?: string;
}

const MAX_ATTEMPTS = 20;
const DAMAGED = 'The version before is damaged.';

/** Stores whatever a producer sends without losing it, what is there already, or what was appended to that. */
export function ingestVcon(
  context: TenantContext,
  sent: SentVcon,
  { createOnly = false }: IngestOptions,
): Promise<Ingested> {
  const action = createOnly ? 'create' : 'ingest';
  return uploading(context, async (upload) => {
    const delivery = await receiveVcon(context, upload, sent, 'checkDelivery').catch((error) =>
      recordFailure(context, { action }, error),
    );
    return { ...(await new Ingestion(context, upload, delivery, action).run()), sentUuid: delivery.uuid };
  });
}

class Ingestion {
  readonly #context: TenantContext;
  readonly #upload: Upload;
  readonly #delivery: Received;
  readonly #action: WriteAction;
  readonly #createOnly: boolean;
  #outlining: Promise<Outline> | undefined;

  constructor(context: TenantContext, upload: Upload, delivery: Received, action: 'create' | 'ingest') {
    this.#context = context;
    this.#upload = upload;
    this.#delivery = delivery;
    this.#action = action;
    this.#createOnly = action === 'create';
  }

  async run(): Promise<Ingested> {
    const { uuid } = this.#delivery;
    const asSent = uuid && (await this.#storeUnder(uuid));
    if (asSent) return asSent;
    for (const derived of await this.#recording(uuid, this.#derivedUuids())) {
      const stored = await this.#storeUnder(derived);
      if (stored) return stored.outcome === 'created' ? { ...stored, outcome: 'assigned' } : stored;
    }
    return recordFailure(this.#context, { action: this.#action, target: uuid }, conflict());
  }

  /** Worked out only when needed: a new uuid, or a retry of the same bytes, is settled without it. */
  #outline(): Promise<Outline> {
    this.#outlining ??= this.#context.parser.run(this.#context, this.#delivery.content, 'outline');
    return this.#outlining;
  }

  #recording<Result>(target: string | undefined, work: Promise<Result>): Promise<Result> {
    return work.catch((error) => recordFailure(this.#context, { action: this.#action, target }, error));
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
  async #storeUnder(uuid: string): Promise<Ingested | undefined> {
    let result = await this.#commit(uuid);
    if (!('compareWith' in result)) return result;
    return whileChanging(this.#context, uuid, async () => {
      for (let attempt = 1; 'compareWith' in result; attempt++) {
        const plan = await this.#recording(uuid, this.#plan(result.compareWith, attempt));
        if (!plan) return undefined;
        result = await this.#commit(uuid, plan);
      }
      return result;
    });
  }

  /** Changes nothing if the delivery must first be compared with the kept versions. */
  async #commit(uuid: string, plan?: Plan): Promise<Ingested | Undecided> {
    const action = this.#action;
    const rule = { action, judge: (existing: Existing) => this.#judge(existing, plan) };
    const { carried, leftBehind } = plan ?? {};
    const more = carried ? [{ staged: carried, action: 'carry_over' as const }] : [];
    const delivery = { staged: this.#delivery, action };
    const result = await commitVersions<Undecided>(this.#context, this.#upload, uuid, [delivery, ...more], rule);
    return leftBehind && 'outcome' in result && result.outcome === 'replaced' ? { ...result, leftBehind } : result;
  }

  #judge({ vcon, hasSameBytes }: Existing, plan: Plan | undefined): { id: string } | Undecided | 'add' {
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
    const sameBytes = isCopy(kept(vcon));
    if (!sameBytes && plan?.latest !== vcon.id) return { compareWith: vcon };
    if (this.#createOnly) live(vcon);
    const copy = sameBytes ? vcon.id : plan?.copy;
    if (copy) return { id: copy };
    if (this.#createOnly) throw conflict();
    replaceable(vcon);
    return 'add';
  }

  async #plan(latest: VersionRow, attempt: number): Promise<Plan | undefined> {
    if (attempt > MAX_ATTEMPTS) throw new StoreError('unavailable', 'The vCon keeps changing. Send it again.');
    const resent = await findHiddenCopy(this.#context, latest.uuid, this.#delivery);
    if (resent) return { latest: latest.id, copy: resent };
    const incoming = await this.#outline();
    const history = await readHistory(this.#context, latest);
    const copy = history.byValue.get(incoming.digest);
    if (copy) return { latest: latest.id, copy };
    if (history.latest && !isSameConversation(history.latest.identity, incoming.identity)) return undefined;
    return { latest: latest.id, ...(!this.#createOnly && (await this.#carryOver(latest, history, incoming))) };
  }

  async #carryOver(latest: VersionRow, history: History, incoming: Outline): Promise<Omit<Plan, 'latest'>> {
    if (!history.latest) return { leftBehind: DAMAGED };
    const { entries: wanted, tags } = appendedIn(history.appends, history.latest, incoming);
    if (wanted.length + tags.add.length + tags.remove.length === 0) return {};
    const { form, content } = this.#delivery;
    if (form !== 'unsigned') return { leftBehind: `The new version is ${form}.` };

    const context = this.#context;
    const { parser, limits, now } = context;
    const before = await readVersion(context, latest, async (content) => ({
      entries: await parser.run(context, content, 'entries', wanted),
      media: content.media,
    }));
    if (!before) return { leftBehind: DAMAGED };
    try {
      const changes = { entries: before.entries, tags: { ...tags, time: formatTime(now()) } };
      const changed = await parser.run(context, content, 'carryOver', changes, limits);
      if (!changed) return {};
      const media = new Map([...before.media, ...content.media]);
      return { carried: await stageChanged(context, this.#upload, content, changed, media) };
    } catch (error) {
      if (error instanceof VconError) return { leftBehind: error.message };
      throw error;
    }
  }
}
