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

/** Engines such as RE2, with which some clients check patterns, have none. */
export const hasLookaround = ({ pattern }: JsonSchema) =>
  typeof pattern === 'string' && /\(\?<?[=!]/.test(pattern.replace(/\\./g, ''));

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
    return withOneType(node);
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
  const values = node.const === undefined ? node.enum : [node.const];
  if (values?.some((value) => typeof value === 'number')) {
    const [only, other] = values;
    if (typeof only === 'number' && other === undefined) Object.assign(node, { minimum: only, maximum: only });
    else
      node.description =
        `${node.description ?? ''} Must be ${values.map((value) => JSON.stringify(value)).join(' or ')}.`.trim();
    delete node.const;
    delete node.enum;
  }
  if (hasLookaround(node)) delete node.pattern;
  if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
  if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
  return node;
}

/** Writes a list of types as a union. What describes the value stays outside, and what constrains it moves inside. */
function withOneType(node: JsonSchema): JsonSchema {
  if (!Array.isArray(node.type)) return node;
  const { type: types, title, description, default: fallback, ...constraints } = node;
  const anyOf = types.map((type) => (type === 'null' ? { type } : { type, ...constraints }));
  return {
    ...(title !== undefined && { title }),
    ...(description && { description }),
    ...(fallback !== undefined && { default: fallback }),
    anyOf,
  };
}
