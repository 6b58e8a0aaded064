import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import type { Tool } from '../define/tool.ts';

/** The tools that fit a request in plain words, best first. */
export type ToolSearch<Context> = (query: string) => Tool<Context>[];

const FILLER = new Set(
  'a an and are as at be by can do for from has have i if in is it its me my of on or please that the this to with you'.split(
    ' ',
  ),
);

export function indexTools<Context>(tools: readonly Tool<Context>[], prefix: string): ToolSearch<Context> {
  const index = new MiniSearch({
    fields: ['name', 'keywords', 'description'],
    processTerm: (term) => (FILLER.has(term.toLowerCase()) ? null : stemmer(term)),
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
    return [...new Set([...named, ...index.search(words).flatMap(({ id }) => tools[id] ?? [])])];
  };
}
