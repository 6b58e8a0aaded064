import { z } from 'zod';
import { type Tool, toolsFor } from '../define/tool.ts';
import { listingOf } from '../schema/listing.ts';
import type { ToolSearch } from './tool-search.ts';

export type CompactTools<Context> = Record<'search' | 'read' | 'write', Tool<Context>>;
export type Forwarded = z.output<ReturnType<typeof forwardedCall>>;

const forwardedCall = () =>
  z.object({
    name: z.string().describe('The name of the tool, as the search gave it.'),
    arguments: z.record(z.string(), z.unknown()).optional().describe("Arguments that fit the tool's inputSchema."),
  });

/** Three tools that stand in for a catalogue too large for a client's tool cap or a model's context. */
export function compactTools<Context>(
  tools: readonly Tool<Context>[],
  shows: (tool: Tool<Context>, context: Context) => boolean,
): CompactTools<Context> {
  const tool = toolsFor<Context>();
  const prefix = sharedPrefix(tools.map(({ name }) => name));
  const [search, read, write] = [`${prefix}search_tools`, `${prefix}call_read`, `${prefix}call_write`];
  const topics = [...new Set(tools.flatMap(({ toolset }) => toolset ?? []))];
  const forwarding = {
    input: forwardedCall(),
    openWorld: tools.some(({ openWorld }) => openWorld),
    run(): never {
      throw new Error('The catalogue resolves a compact call to its tool before anything runs.');
    },
  };
  let index: Promise<ToolSearch<Context>> | undefined;

  return {
    search: tool({
      name: search,
      title: 'Find a tool',
      description:
        `Finds the right one of this server's ${tools.length} tools for a job, with its arguments. Search first, ` +
        `then run the tool with the call that its run_with names.${topics.length > 0 ? ` Topics: ${topics.join(', ')}.` : ''}`,
      effect: 'read',
      input: z.object({
        query: z.string().min(1).max(1000).describe('The job in plain words, or the name of a tool.'),
        limit: z.int().min(1).max(20).default(5).describe('How many tools to return, best first.'),
      }),
      async run({ query, limit }, context) {
        index ??= import('./tool-search.ts').then(({ indexTools }) => indexTools(tools, prefix));
        const found = (await index)(query).filter((match) => shows(match, context));
        return {
          tools: found.slice(0, limit).map((match) => {
            const { name, description, inputSchema } = listingOf(match);
            return { name, description, inputSchema, run_with: match.effect === 'read' ? read : write };
          }),
        };
      },
    }),
    read: tool({
      name: read,
      title: 'Run a tool that reads',
      description: `Runs a tool that only reads. Find the tool and its arguments with ${search}.`,
      effect: 'read',
      ...forwarding,
    }),
    write: tool({
      name: write,
      title: 'Run a tool that makes changes',
      description: `Runs a tool that changes something or shows a secret. Find the tool and its arguments with ${search}.`,
      effect: 'destructive',
      ...forwarding,
    }),
  };
}

/** The first word of the names, such as `archon_`, if they all have the same. */
function sharedPrefix(names: readonly string[]): string {
  const prefix = names[0]?.match(/^[^_]+_/)?.[0] ?? '';
  return names.every((name) => name.startsWith(prefix)) ? prefix : '';
}
