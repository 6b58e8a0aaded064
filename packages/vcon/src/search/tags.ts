import { fold } from './words.ts';

/** A tag without case, accents or spaces around its colon. */
export const foldTag = (tag: string) => fold(tag).trim().replace(/\s+/g, ' ').replace(/ ?: ?/, ':');

/** What stands before the first colon, folded. */
export const tagKey = (tag: string) => foldTag(tag).replace(/:.*/, '');
