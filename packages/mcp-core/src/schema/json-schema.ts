import { z } from 'zod';
import { isRecord, memoize } from '../values.ts';

/** The keywords of JSON Schema that this library reads. */
export interface JsonSchema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema | boolean;
  items?: JsonSchema | boolean;
  prefixItems?: JsonSchema[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
  enum?: unknown[];
  [keyword: string]: unknown;
}

export const SCHEMA_LISTS = ['anyOf', 'oneOf', 'allOf', 'prefixItems'] as const;

export const typesOf = ({ type = [] }: JsonSchema): string[] => [type].flat();

/** The alternatives of a schema, however deeply its unions nest. */
export function branchesOf(schema: JsonSchema): JsonSchema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(branchesOf) ?? [schema];
}

/** What a zod schema accepts, in the part of JSON Schema that every client understands. */
export const portableSchemaOf = memoize((schema: z.ZodType): JsonSchema => {
  const root = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) as JsonSchema;
  const definitions = (root.$defs ?? {}) as Record<string, JsonSchema>;

  /** References are written out in place. One that leads back to itself accepts anything from there on. */
  function portable({ $ref, $defs, $schema, id, ...own }: JsonSchema, open: readonly string[]): JsonSchema {
    if (typeof $ref === 'string') {
      const target = open.includes($ref) ? {} : definitions[$ref.replace('#/$defs/', '')];
      return portable({ ...target, ...own }, [...open, $ref]);
    }
    const visit = (child: JsonSchema) => portable(child, open);
    const node = simplified(own);
    if (node.properties) {
      node.properties = Object.fromEntries(
        Object.entries(node.properties).map(([name, child]) => [name, visit(child)]),
      );
    }
    if (isRecord(node.items)) node.items = visit(node.items);
    if (isRecord(node.additionalProperties)) node.additionalProperties = visit(node.additionalProperties);
    for (const keyword of SCHEMA_LISTS) if (node[keyword]) node[keyword] = node[keyword].map(visit);
    return node;
  }
  return portable(root, []);
});

/** Adds the keywords that some clients insist on, and drops those that some reject or that only cost tokens. */
function simplified({ propertyNames, ...node }: JsonSchema): JsonSchema {
  const types = typesOf(node);
  if (types.includes('object')) node.properties ??= {};
  if (types.includes('array')) node.items ||= {};
  if (isRecord(node.additionalProperties) && Object.keys(node.additionalProperties).length === 0) {
    node.additionalProperties = true;
  }
  if (typeof node.const === 'boolean') delete node.const;
  if (node.enum?.some((value) => typeof value === 'boolean')) delete node.enum;
  if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
  if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
  return node;
}
