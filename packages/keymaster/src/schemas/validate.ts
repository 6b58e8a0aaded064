// Anyone can write a schema. So it is interpreted, never compiled to code; its references are never fetched; and it
// runs under a time limit, because a few bytes of `pattern` or `$ref` can ask for years of work.
import { createContext, Script } from 'node:vm';
import type { OutputUnit, Schema, SchemaDraft } from '@cfworker/json-schema';
import { isJsonObject } from '@strongroom/did-cid';
import { z } from 'zod';
import type { Resolver } from '../core/resolver.ts';
import type { Session } from '../core/session.ts';
import { conformsTo } from '../core/shape.ts';
import { invalidParameter, messageOf } from '../errors.ts';
import type { JsonObject } from '../json.ts';

const TIME_LIMIT_MS = 500;
/** After this many checks have run out of time, a call starts no more. */
const MAX_TIMEOUTS = 3;
const MAX_SHOWN = 5;
const MAX_LENGTH = 160;
/** Keywords whose errors only say that a subschema failed. Its own errors follow, and say why. */
const ENCLOSING = /^(\$\w+|allOf|if|(pattern|additional|unevaluated|prefix)?(properties|items))$/i;
const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

/** It comes from the script's context, where `instanceof Error` does not hold. */
const Timeout = z.object({ code: z.literal('ERR_SCRIPT_EXECUTION_TIMEOUT') });

/** By resolver, of which each call has one. */
const timeouts = new WeakMap<Resolver, number>();
let runner: { script: Script; context: object } | undefined;

/** Only `vm` can interrupt synchronous code, a regular expression included. It is not used as a sandbox. */
function withinTimeLimit<T>(work: () => T): T {
  runner ??= { script: new Script('work()'), context: createContext() };
  return runner.script.runInContext(Object.assign(runner.context, { work }), { timeout: TIME_LIMIT_MS });
}

/** The validator refuses a `$schema` that it does not know. Draft 7 includes draft 6, and is what Archon writes. */
async function validatorOf({ $schema, ...schema }: JsonObject) {
  const { Validator } = await import('@cfworker/json-schema');
  const defaultDraft = (/2019-09|2020-12|(?<=draft-0)4/.exec(String($schema))?.[0] ?? '7') as SchemaDraft;
  return () => new Validator(schema as Schema, { defaultDraft, shortCircuit: false });
}

/** The ways in which these values break a schema, in words. Throws if the schema cannot be applied. */
export async function violationsOf(session: Session, schema: JsonObject, values: unknown[]): Promise<string[]> {
  const unchecked = (why: string) => invalidParameter(`the claims could not be checked against their schema: ${why}`);
  const validator = await validatorOf(schema);
  const timedOut = timeouts.get(session.resolver) ?? 0;
  if (timedOut >= MAX_TIMEOUTS) throw unchecked('other schemas used up the time that one call may take');
  try {
    return withinTimeLimit(() => {
      const applied = validator();
      return describe(values.flatMap((value) => applied.validate(value).errors));
    });
  } catch (error) {
    if (!conformsTo(Timeout, error)) throw unchecked(messageOf(error).slice(0, MAX_LENGTH));
    timeouts.set(session.resolver, timedOut + 1);
    throw unchecked(`it takes over ${TIME_LIMIT_MS} ms to apply`);
  }
}

function describe(errors: OutputUnit[]): string[] {
  const causes = errors.filter(({ keyword }) => !ENCLOSING.test(keyword));
  const lines = causes.slice(0, MAX_SHOWN).map(({ instanceLocation, keyword, error }) => {
    const claim = instanceLocation.slice(2);
    const fault = keyword === 'false' ? 'not allowed' : error.replace(/^Instance /, '').replace(/\.$/, '');
    return (claim ? `${claim}: ${fault}` : fault).slice(0, MAX_LENGTH).replace(/\s+/g, ' ');
  });
  return causes.length > MAX_SHOWN ? [...lines, `and ${causes.length - MAX_SHOWN} more`] : lines;
}

/** Refuses the slips that would make a new schema useless: no credential could be issued under it. */
export async function requireApplicable(schema: JsonObject): Promise<void> {
  const validator = await validatorOf(schema);
  try {
    const references = validator();
    for (const { type, required, pattern, $ref } of subschemasOf(schema)) {
      const unknown = [type ?? []].flat().find((name) => !TYPES.includes(String(name)));
      if (unknown !== undefined) throw new Error(`the type ${JSON.stringify(unknown)} is none of ${TYPES.join(', ')}`);
      if (required !== undefined && !Array.isArray(required)) {
        throw new Error('required must be a list of names, beside properties');
      }
      if (typeof pattern === 'string') new RegExp(pattern, 'u');
      if (typeof $ref === 'string' && references.resolve($ref) === undefined) {
        throw new Error(`the $ref ${JSON.stringify($ref)} is not in this schema, and nothing is fetched`);
      }
    }
  } catch (error) {
    throw invalidParameter(`schema (${messageOf(error)})`);
  }
}

function subschemasOf(schema: unknown): JsonObject[] {
  if (!isJsonObject(schema)) return [];
  const { properties, definitions, $defs, items, additionalProperties, allOf, anyOf, oneOf } = schema;
  const named = [properties, definitions, $defs].filter(isJsonObject).flatMap(Object.values);
  return [schema, ...[named, items, additionalProperties, allOf, anyOf, oneOf].flat().flatMap(subschemasOf)];
}
