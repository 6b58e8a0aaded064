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
  if (Array.isArray(value)) return value.map((item, index) => convert(item, schemaAt(branch, index)));
  return isRecord(value) ? convertMembers(value, branch) : value;
}

function convertMembers(members: Record<string, unknown>, schema: JsonSchema): Record<string, unknown> {
  const converted = Object.entries(members).flatMap(([name, value]) => {
    const own = schemaAt(schema, name);
    const blank = value === null || value === '';
    return blank && isOptional(schema, name) && !accepts(own, value) ? [] : [[name, convert(value, own)]];
  });
  return Object.fromEntries(converted);
}

/** Removes the "" at this path, if the schema names that member as optional. An entry of a record is data. */
export function dropIfEmpty(value: unknown, schema: JsonSchema, [step, ...rest]: readonly PropertyKey[]): void {
  if (step === undefined || typeof value !== 'object' || value === null) return;
  const member: unknown = Reflect.get(value, step);
  for (const branch of branchesFor(schema, value)) {
    if (rest.length > 0) dropIfEmpty(member, schemaAt(branch, step), rest);
    else if (member === '' && isOptional(branch, String(step))) Reflect.deleteProperty(value, step);
  }
}

const isOptional = ({ properties = {}, required = [] }: JsonSchema, name: string) =>
  Object.hasOwn(properties, name) && !required.includes(name);

/** The schema of an array's item or an object's member. */
function schemaAt(schema: JsonSchema, step: PropertyKey): JsonSchema {
  const { prefixItems = [], items, properties = {}, additionalProperties } = schema;
  if (typeof step === 'number') return schemaOrAnything(prefixItems[step] ?? items);
  return schemaOrAnything(Object.hasOwn(properties, step) ? properties[String(step)] : additionalProperties);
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
