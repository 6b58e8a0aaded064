import { hasLookaround, type JsonSchema, SCHEMA_LISTS, typesOf } from '../schema/json-schema.ts';
import { isRecord } from '../values.ts';

interface ListedTool {
  name: string;
  description?: string | undefined;
  inputSchema: object;
  outputSchema?: object | undefined;
}

/**
 * Finds what some MCP client would reject in the answer to `tools/list`, from any server. Empty means portable.
 *
 * @example
 * expect(lintTools((await client.sdk.listTools()).tools)).toEqual([]);
 */
export function lintTools(tools: readonly ListedTool[]): string[] {
  return tools.flatMap((tool) => [...toolFaults(tool)].map((fault) => `${tool.name}: ${fault}`));
}

function* toolFaults({ name, description, inputSchema, outputSchema }: ListedTool): Generator<string> {
  if (!/^[\w-]{1,64}$/.test(name)) yield 'the name is not 1 to 64 letters, digits, "_" or "-"';
  if (!description) yield 'there is no description';
  for (const [path, root] of Object.entries({ inputSchema, outputSchema })) {
    if (!isRecord(root)) continue;
    if (root.type !== 'object') yield `${path} is not of type object`;
    if (root.anyOf || root.oneOf || root.allOf) yield `${path} has a union at its root`;
    yield* schemaFaults(root, path);
  }
  for (const [argument, schema] of Object.entries((inputSchema as JsonSchema).properties ?? {})) {
    if (!/^[\w.-]{1,64}$/.test(argument)) yield `argument ${argument} is not 1 to 64 letters, digits, "_", "." or "-"`;
    if (!schema.description) yield `argument ${argument} has no description`;
  }
}

function* schemaFaults(schema: JsonSchema, path: string): Generator<string> {
  for (const keyword of ['$ref', '$defs', 'definitions']) if (keyword in schema) yield `${path} uses ${keyword}`;
  if (String(schema.$schema).includes('draft-07')) yield `${path} is marked as draft-07`;
  if (Array.isArray(schema.type)) yield `${path} has a list of types`;
  const literals = [schema.const, ...(schema.enum ?? [])].map((value) => typeof value);
  if (literals.includes('boolean')) yield `${path} has a boolean const or enum`;
  if (literals.includes('number')) yield `${path} has a numeric const or enum`;
  if (hasLookaround(schema)) yield `${path} has a pattern with a lookaround`;
  if (typesOf(schema).includes('object') && !schema.properties) yield `${path} is an object without properties`;
  if (typesOf(schema).includes('array') && !schema.items) yield `${path} is an array without items`;

  const children = [
    ...Object.entries(schema.properties ?? {}),
    ...Object.entries({ items: schema.items, additionalProperties: schema.additionalProperties }),
    ...SCHEMA_LISTS.flatMap((list) => schema[list]?.map((child, index) => [`${list}[${index}]`, child] as const) ?? []),
  ];
  for (const [name, child] of children) if (isRecord(child)) yield* schemaFaults(child, `${path}.${name}`);
}
