import {
  type Criteria,
  matchConversation,
  openVcon,
  parseQuery,
  type Query,
  QueryError,
  readConversation,
} from '@strongroom/vcon';
import { StoreError } from '../errors.ts';

export function parseCriteria(criteria: Criteria): Query {
  try {
    return parseQuery(criteria);
  } catch (error) {
    throw error instanceof QueryError ? new StoreError('bad-query', error.message) : error;
  }
}

/** Tells whether a stored vCon has this party, as a search would. */
export function partyTest(party: string): (bytes: Buffer) => boolean {
  const query = parseCriteria({ party });
  return (bytes) => matchConversation(readConversation(openVcon(bytes)), query) !== undefined;
}
