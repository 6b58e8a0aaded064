import {
  absentTags,
  applyChanges,
  type Changes,
  type CheckOptions,
  checkDelivery,
  checkReferences,
  checkVcon,
  entriesAt,
  type Outline,
  outlineOf,
  type SizeLimits,
} from '@strongroom/vcon';
import type { Source } from './tasks.ts';

/** An unsigned vCon after some changes. Its text may hold stand-ins for media. */
export interface Changed {
  bytes: Uint8Array;
  /** Null unless the bytes are gzip. */
  inflatedSize: number | null;
  /** Whether anything of the text before is gone. */
  removesText: boolean;
}

const stricter = (options: CheckOptions, { maxInflatedBytes = options.maxInflatedBytes }: Source) => ({
  ...options,
  maxInflatedBytes: Math.min(maxInflatedBytes, options.maxInflatedBytes),
});

const unlessSame = ({ isChanged, bytes, inflatedSize, removesText }: ReturnType<typeof applyChanges>) =>
  isChanged ? ({ bytes, inflatedSize, removesText } as Changed) : undefined;

/** The parsing that storing a vCon, and changing one, need. */
export const WRITE_TASKS = {
  check(source: Source, options: CheckOptions) {
    const { uuid, form } = checkVcon(source.input, stricter(options, source));
    return { uuid, form };
  },
  checkDelivery(source: Source, options: CheckOptions) {
    const { uuid, form } = checkDelivery(source.input, stricter(options, source));
    return { uuid, form };
  },
  outline: ({ input, maxInflatedBytes }: Source) => outlineOf(input, maxInflatedBytes),
  entries: ({ input, maxInflatedBytes }: Source, wanted: Outline['entries']) =>
    entriesAt(input, wanted, maxInflatedBytes),
  /** `changed` is undefined if nothing changes. */
  append({ input, maxInflatedBytes }: Source, changes: Changes, limits: SizeLimits) {
    const changed = applyChanges(input, changes, limits, maxInflatedBytes);
    checkReferences(changed.document, changes);
    return { changed: unlessSame(changed), tagsNotFound: absentTags(changed.document, changes.tags.remove) };
  },
  /** As `append`, but an entry is kept even if the producer has dropped the dialog that it is about. */
  carryOver: ({ input, maxInflatedBytes }: Source, changes: Changes, limits: SizeLimits) =>
    unlessSame(applyChanges(input, changes, limits, maxInflatedBytes)),
};
