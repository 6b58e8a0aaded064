import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { conversationTerms, matchConversation, parseQuery, queryTerms, renderConversation } from '../src/index.ts';
import { conversationOf } from './support.ts';

/** Small vCons that are easy to misread: patterns that the text `shows` and `hides`, searches that `find` and `miss`. */
const cases = JSON.parse(readFileSync(new URL('fixtures/cases.json', import.meta.url), 'utf8'));

test.for(cases)('$name: $right', async ({ vcon, shows = [], hides = [], find = [], miss = [] }) => {
  const conversation = await conversationOf(vcon);
  const text = renderConversation(conversation);
  for (const pattern of shows) expect(text).toMatch(new RegExp(pattern, 'm'));
  for (const pattern of hides) expect(text).not.toMatch(new RegExp(pattern, 'm'));

  const terms = await conversationTerms(conversation);
  for (const criteria of find) {
    const query = await parseQuery(criteria);
    expect(await matchConversation(conversation, query), JSON.stringify(criteria)).toBeDefined();
    expect(queryTerms(query).some((list) => list.every((term) => terms.has(term)))).toBe(true);
  }
  for (const criteria of miss)
    expect(await matchConversation(conversation, await parseQuery(criteria))).toBeUndefined();
});
