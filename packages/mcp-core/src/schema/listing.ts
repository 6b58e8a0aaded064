import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { displayOf } from '../define/display.ts';
import type { Prompt } from '../define/prompt.ts';
import type { Resource } from '../define/resource.ts';
import { changesNothing, guardArgumentsOf, type Tool } from '../define/tool.ts';
import { memoize } from '../values.ts';
import { type JsonSchema, portableSchemaOf } from './json-schema.ts';

/** A tool's entry in `tools/list`. It is worked out when first needed, which keeps it off the start-up path. */
export const listingOf = memoize((tool: Tool<never>): ListedTool => {
  const { description, effect, output } = tool;
  return {
    ...displayOf(tool),
    description,
    inputSchema: inputSchemaOf(tool) as ListedTool['inputSchema'],
    ...(output && { outputSchema: portableSchemaOf(output) as ListedTool['outputSchema'] }),
    annotations: {
      readOnlyHint: effect === 'read',
      destructiveHint: effect === 'destructive',
      idempotentHint: tool.idempotent ?? changesNothing(tool),
      openWorldHint: tool.openWorld ?? false,
    },
  };
});

export const resourceListing = (resource: Resource<never>) => ({
  ...displayOf(resource),
  description: resource.description,
  mimeType: resource.mimeType,
});

export const promptListing = (prompt: Prompt<never>) => ({
  ...displayOf(prompt),
  description: prompt.description,
  arguments: prompt.arguments?.map(({ complete, ...argument }) => argument),
});

function inputSchemaOf(tool: Tool<never>): JsonSchema {
  const own = tool.input ? portableSchemaOf(tool.input) : {};
  const properties = { ...own.properties };
  const required = [...(own.required ?? [])];
  for (const { argument, description, optional } of guardArgumentsOf(tool)) {
    properties[argument] = { type: 'boolean', description };
    if (!optional) required.push(argument);
  }
  return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
}
