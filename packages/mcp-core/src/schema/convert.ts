import { isRecord, parseJson } from '../values.ts';
import { branchesOf, type JsonSchema, typesOf } from './json-schema.ts';

/**
 * Undoes what clients do to arguments, guided by the schema alone: a value sent as its JSON text is parsed where the
 * schema takes no string, and an optional member sent as a null or "" that it cannot hold is left out.
 */
export function convert(sent: unknown, schema: JsonSchema): unknown {
  const parsed = typeof sent === 'string' && !accepts(schema, sent) ? parseJson(sent) : undefined;
  const value = parsed !== undefined && accepts(schema, parsed) ? parsed : sent;

  const [branch, rival] = branchesFor(schema, value);
  if (!branch || rival) return value;
  if (Array.isArray(value)) {
    return value.map((item, index) => convert(item, branch.prefixItems?.[index] ?? schemaOrAnything(branch.items)));
  }
  return isRecord(value) ? convertMembers(value, branch) : value;
}

function convertMembers(members: Record<string, unknown>, schema: JsonSchema): Record<string, unknown> {
  const { properties = {}, required = [], additionalProperties } = schema;
  const converted = Object.entries(members).flatMap(([name, value]) => {
    const declared = Object.hasOwn(properties, name) ? properties[name] : undefined;
    const blank = value === null || value === '';
    if (declared && blank && !required.includes(name) && !accepts(declared, value)) return [];
    return [[name, convert(value, declared ?? schemaOrAnything(additionalProperties))]];
  });
  return Object.fromEntries(converted);
}

const schemaOrAnything = (schema: JsonSchema | boolean | undefined): JsonSchema => (isRecord(schema) ? schema : {});

const accepts = (schema: JsonSchema, value: unknown) => branchesFor(schema, value).length > 0;

/** The alternatives that take a value of this JSON type. */
function branchesFor(schema: JsonSchema, value: unknown): JsonSchema[] {
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  return branchesOf(schema).filter((branch) => {
    const types = typesOf(branch);
    return types.length === 0 || types.includes(type) || (type === 'number' && types.includes('integer'));
  });
}
