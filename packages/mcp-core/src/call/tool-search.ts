import { stemmer } from 'stemmer';
import type { Tool } from '../define/tool.ts';

/** The tools that fit a request in plain words, best first. */
export type ToolSearch<Context> = (query: string) => Tool<Context>[];

const FILLER = new Set(
  'a an and are as at be by can do for from has have i if in is it its me my of on or please that the this to with you'.split(
    ' ',
  ),
);

/** What people say for the verbs that tools are usually named with. */
const VERBS = new Map(
  Object.entries({
    create: 'make new start',
    get: 'show see read fetch open what',
    list: 'show see all which what who check',
    add: 'put attach include',
    update: 'change edit modify',
    remove: 'delete drop erase',
  }),
);

/** A request that starts like this wants to learn something, not to change it. */
const QUESTION = /^(?:what|which|who|where|when|how many|how much|is|are|do|does|did|has|have|show|see|check|list)\b/i;

/** What a word of the request counts for, by the best place in which a tool has it. */
const WEIGHT = { name: 1, keywords: 0.9, verb: 0.6, description: 0.5 };
/** What a tool gains when the request covers its whole name, and when it reads and the request is a question. */
const GAIN = { wholeName: 0.5, answersQuestion: 0.5 };

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const termsOf = (words: string[]) => words.filter((word) => !FILLER.has(word)).map((word) => stemmer(word));

/**
 * Tool definitions are short and repeat their subject in each field, which full-text ranking would reward. So a word
 * counts once for a tool, by how rare it is in the catalogue.
 */
export function indexTools<Context>(tools: readonly Tool<Context>[], prefix: string): ToolSearch<Context> {
  const toolsWith = new Map<string, number>();
  const entries = tools.map((tool) => {
    const name = wordsOf(tool.name.slice(prefix.length));
    const weights = new Map<string, number>();
    const add = (weight: number, text = '') => {
      for (const term of termsOf(wordsOf(text))) weights.set(term, weight);
    };
    // A description that points to another tool is not about that tool's job.
    add(WEIGHT.description, tool.description.replace(/\b[a-z]+_\w+/g, ''));
    add(WEIGHT.verb, name.map((word) => VERBS.get(word)).join(' '));
    add(WEIGHT.keywords, tool.keywords);
    add(WEIGHT.name, name.join(' '));
    for (const term of weights.keys()) toolsWith.set(term, (toolsWith.get(term) ?? 0) + 1);
    return { tool, weights, nameTerms: termsOf(name) };
  });
  const rarity = (term: string) => Math.log(1 + tools.length / (toolsWith.get(term) ?? 1));

  return (query) => {
    const request = query.trim().replace(prefix, '');
    const words = wordsOf(request);
    // "Back up" should find "backup".
    const joined = words.slice(1).map((word, index) => `${words[index]}${word}`);
    const terms = [...new Set(termsOf([...words, ...joined]))];
    const asks = QUESTION.test(request);

    const scored = entries.map(({ tool, weights, nameTerms }) => {
      if (tool.name === prefix + request) return { tool, score: Number.MAX_VALUE };
      const matched = terms.reduce((sum, term) => sum + (weights.get(term) ?? 0) * rarity(term), 0);
      const covered = nameTerms.filter((term) => terms.includes(term)).length / (nameTerms.length || 1);
      const gain = covered * GAIN.wholeName + (asks && tool.effect === 'read' ? GAIN.answersQuestion : 0);
      return { tool, score: matched * (1 + gain) };
    });
    return scored
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ tool }) => tool);
  };
}
