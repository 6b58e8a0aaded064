import {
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
import type { Source } from './questions.ts';

const stricter = (options: CheckOptions, { maxInflatedBytes }: Source) => ({
  ...options,
  maxInflatedBytes: Math.min(maxInflatedBytes, options.maxInflatedBytes),
});

/** What storing a vCon, and changing one, need to ask of it. */
export const WRITE_QUESTIONS = {
  check(source: Source, options: CheckOptions) {
    const { uuid, form } = checkVcon(source.bytes, stricter(options, source));
    return { uuid, form };
  },
  checkDelivery(source: Source, options: CheckOptions) {
    const { uuid, form } = checkDelivery(source.bytes, stricter(options, source));
    return { uuid, form };
  },
  outline: ({ bytes, maxInflatedBytes }: Source) => outlineOf(bytes, maxInflatedBytes),
  entries: ({ bytes, maxInflatedBytes }: Source, wanted: Outline['entries']) =>
    entriesAt(bytes, wanted, maxInflatedBytes),
  append({ bytes, maxInflatedBytes }: Source, changes: Changes, limits: SizeLimits): Uint8Array {
    const changed = applyChanges(bytes, changes, limits, maxInflatedBytes);
    checkReferences(changed.document, changes);
    return changed.bytes;
  },
  /** As `append`, but an entry is kept even if the producer has dropped the dialog that it is about. */
  carryOver: ({ bytes, maxInflatedBytes }: Source, changes: Changes, limits: SizeLimits): Uint8Array =>
    applyChanges(bytes, changes, limits, maxInflatedBytes).bytes,
};
