import { type Criteria, parseQuery, type Query, QueryError } from '@strongroom/vcon';
import { StoreError } from '../errors.ts';

export function parseCriteria(criteria: Criteria): Query {
  try {
    return parseQuery(criteria);
  } catch (error) {
    throw error instanceof QueryError ? new StoreError('bad-query', error.message) : error;
  }
}
