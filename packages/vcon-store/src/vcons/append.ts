import { setTimeout as sleep } from 'node:timers/promises';
import type { Changes } from '@strongroom/vcon';
import { recordFailure } from '../audit/record.ts';
import type { TenantContext } from '../context.ts';
import { hasCode } from '../errors.ts';
import { KeyedMutex } from '../mutex.ts';
import type { Upload } from '../objects/upload.ts';
import { formatTime } from '../time.ts';
import { liveStorage, openContent } from './body.ts';
import { stageChanged } from './receive.ts';
import { withKeys } from './scan.ts';
import { onVcon, VCON, VCON_WITH_BODY, type VconRow } from './vcon.ts';
import type { BodyRow } from './version.ts';
import { commitVersions, replaceable, replaceRule, requireCurrent, type Stored, uploading } from './write.ts';

/** What to add to a vCon. An entry is the text of one JSON object, and a tag is `key:value`. */
export interface Additions {
  analysis?: string | undefined;
  attachment?: string | undefined;
  tags?: string[] | undefined;
  /** Added in place of any other value of the same key. */
  setTags?: string[] | undefined;
  /** A key alone removes all of its values. */
  removeTags?: string[] | undefined;
}

export interface Appended extends Stored {
  /** Those of `removeTags` that the vCon did not have. */
  tagsNotFound: string[];
}

const action = 'append';
const MAX_ATTEMPTS = 20;
const BACKOFF_MS = 10;

/** Changes that one process makes to one vCon from its current version wait for each other, rather than race. */
const changing = new KeyedMutex();

export const whileChanging = <Result>({ tenant, signal }: TenantContext, uuid: string, change: () => Promise<Result>) =>
  changing.run(tenant + uuid, change, signal);

/** Adds a version made from the current one, which must be `expected` if that is given. The caller sees neither. */
export function appendToVcon(context: TenantContext, uuid: string, additions: Additions, expected?: string) {
  const { analysis, attachment, tags = [], setTags = [], removeTags = [] } = additions;
  const changes: Changes = {
    entries: { analysis: analysis ? [analysis] : [], attachments: attachment ? [attachment] : [] },
    tags: { add: tags, set: setTags, remove: removeTags, time: formatTime(context.now()) },
  };
  return whileChanging(context, uuid, async () => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await uploading(context, (upload) => appendOnce(context, upload, uuid, changes, expected));
      } catch (error) {
        // Another server got in first.
        if (!hasCode(error, 'precondition-failed') || expected || attempt === MAX_ATTEMPTS) throw error;
        await sleep(Math.random() * attempt * BACKOFF_MS);
      }
    }
  });
}

async function appendOnce(
  context: TenantContext,
  upload: Upload,
  uuid: string,
  changes: Changes,
  expected: string | undefined,
): Promise<Appended> {
  const { base, staged, tagsNotFound } = await stageAppend(context, upload, uuid, changes).catch((error) =>
    recordFailure(context, { action, target: uuid }, error),
  );
  // What was staged is only good on top of its base, whichever version the caller expects.
  const version = (expected ?? base) === base ? base : '';
  if (staged) {
    const rule = replaceRule(version, action);
    return { ...(await commitVersions<never>(context, upload, uuid, [{ staged, action }], rule)), tagsNotFound };
  }
  return onVcon(context, uuid, {
    action,
    load: (lookups) => lookups.find(VCON, uuid),
    decide([vcon], record) {
      requireCurrent(vcon, version);
      record(200, version);
      return { uuid, version, outcome: 'unchanged', tagsNotFound };
    },
  });
}

/** Stages nothing if the changes would leave the vCon as it is. */
async function stageAppend(context: TenantContext, upload: Upload, uuid: string, changes: Changes) {
  const lookUp = () => withKeys<VconRow<BodyRow>>(context, VCON_WITH_BODY.text, [[uuid]]);
  const { tenant, rows } = await lookUp();
  const current = replaceable(rows[0]);
  const content = openContent(liveStorage(context, context.signal), tenant, current);
  try {
    const { changed, tagsNotFound } = await context.parser.run(context, content, 'append', changes, context.limits);
    const staged = changed && (await stageChanged(context, upload, content, changed));
    return { base: current.id, tagsNotFound, staged };
  } catch (error) {
    // Its objects are missing too if it was purged meanwhile, which is not damage.
    if (hasCode(error, 'damaged')) requireCurrent((await lookUp()).rows[0], current.id);
    throw error;
  }
}
