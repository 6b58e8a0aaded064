import type { Contender } from './stage.ts';

export const comparedHeader = (contenders: Contender[]) =>
  contenders.map(({ name }) => name).concat(contenders.length > 1 ? ['Times as fast'] : []);

/** Our time and, where there is a peer, its time and the ratio. */
export const compared = ([ours = Number.NaN, theirs]: number[]) =>
  theirs === undefined ? [ours] : [ours, theirs, theirs / ours];
