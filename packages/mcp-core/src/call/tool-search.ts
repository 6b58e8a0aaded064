import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import type { Tool } from '../define/tool.ts';

/** The tools that fit a request in plain words, best first. */
export type ToolSearch<Context> = (query: string) => Tool<Context>[];

const FILLER =
  /^(?:an?|and|are|a[st]|b[ey]|can|do|for|from|has|have|i[fnst]?|its|m[ey]|o[fnr]|please|that|the|this|to|with|you)$/i;
/** A request that starts like this wants to learn something, not to change it. */
const QUESTION =
  /^(?:what|which|who|where|when|how many|how much|is|are|do|does|did|has|have|show|see|check|list|read)\b/i;
const READ_BOOST = 2;

export function indexTools<Context>(tools: readonly Tool<Context>[], prefix: string): ToolSearch<Context> {
  const index = new MiniSearch({
    fields: ['name', 'keywords', 'description'],
    processTerm: (term) => (FILLER.test(term) ? null : stemmer(term)),
    searchOptions: { boost: { name: 3, keywords: 2 }, fuzzy: (term) => (term.length > 5 ? 1 : false) },
  });
  index.addAll(
    tools.map(({ name, keywords, description }, id) => ({
      id,
      name: name.slice(prefix.length),
      keywords,
      description,
    })),
  );

  return (query) => {
    const words = query.trim().replace(prefix, '');
    const named = tools.filter(({ name }) => name === prefix + words);
    const asks = QUESTION.test(words);
    const boostDocument = (id: number) => (asks && tools[id]?.effect === 'read' ? READ_BOOST : 1);
    return [...new Set([...named, ...index.search(words, { boostDocument }).flatMap(({ id }) => tools[id] ?? [])])];
  };
}
