import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { matchConversation, parseQuery, renderConversation } from '../src/index.ts';
import { conversationOf } from './support.ts';

const corpus = new URL('../../../../shared/vcon/corpus/', import.meta.url);
const read = (name) => readFileSync(new URL(name, corpus));

test.skipIf(!existsSync(corpus))('public vCons are found by a word and a party, and read without base64', async () => {
  for (const [name, { verdict, word, party }] of Object.entries(JSON.parse(read('expected.json').toString()))) {
    if (verdict !== 'accept') continue;
    const conversation = await conversationOf(read(name));
    const text = renderConversation(conversation);
    const snippet = (criteria) => matchConversation(conversation, parseQuery(criteria))?.snippet;
    expect(text, name).not.toMatch(/[\w+/]{60}/);
    if (party) expect(snippet({ party: Object.values(party)[0] }), name).toBeDefined();
    if (word) for (const shown of [text, snippet({ query: word })]) expect(shown?.toLowerCase(), name).toContain(word);
  }
});
