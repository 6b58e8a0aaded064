import { decodeText, parseObject } from '@strongroom/vcon';
import { isId } from '@strongroom/vcon-store';
import * as z from 'zod';
import { afterName } from '../issue-wording.ts';
import type { Operation } from '../operations/operation.ts';
import { Uuid, VersionId } from '../operations/schemas.ts';
import { Problem, type ProblemCode } from '../problems.ts';
import type { HttpRequest, RequestDecoder, Route } from './route.ts';

/** Rules for path parameters, keyed by the segment before them. The store checks any other parameter. */
const PATH_RULES: Record<string, [z.ZodType, ProblemCode]> = {
  vcons: [Uuid, 'bad-path-uuid'],
  versions: [VersionId, 'bad-path-version'],
  tenants: [z.string().refine(isId), 'unknown-tenant'],
};

export function pathParameters(path: string): { collection: string; name: string }[] {
  return [...path.matchAll(/(\w+)\/\{(\w+)\}/g)].map(([, collection = '', name = '']) => ({ collection, name }));
}

/** Makes the function that reads an operation's input from a request: the path first, and then the rest. */
export function inputReader(operation: Operation, route: Route) {
  const parameters = pathParameters(route.path);
  const decoder = decoderOf(operation, route);
  return (sent: Record<string, unknown>, request: HttpRequest): unknown => {
    const input: Record<string, unknown> = {};
    for (const { collection, name } of parameters) {
      const [schema, problem] = PATH_RULES[collection] ?? [];
      const parsed = schema?.safeParse(sent[name]);
      if (problem && !parsed?.success) throw new Problem(problem);
      input[name] = parsed?.data ?? sent[name];
    }
    return Object.assign(input, decoder?.decode(request));
  };
}

/** A route whose path holds all of its input ignores the query and the body. */
export function decoderOf({ input }: Operation, { method, path, decoder }: Route): RequestDecoder<object> | undefined {
  if (decoder) return decoder;
  const inPath = pathParameters(path).map(({ name }) => name);
  const rest = Object.entries(input.shape).filter(([name]) => !inPath.includes(name));
  if (rest.length === 0) return undefined;
  const schema = z.strictObject(Object.fromEntries(rest));
  return method === 'GET' || method === 'DELETE' ? fromQuery(schema) : fromJsonBody(schema);
}

export function fromQuery<Schema extends z.ZodObject>(schema: Schema): RequestDecoder<z.output<Schema>> {
  const { properties = {} } = z.toJSONSchema(schema, { io: 'input' });
  const typed = (name: string, text: string) => {
    const member = properties[name];
    const type = typeof member === 'object' ? member.type : undefined;
    if (type === 'integer' && /^\d+$/.test(text)) return Number(text);
    return type === 'boolean' && /^(true|false)$/.test(text) ? text === 'true' : text;
  };
  return {
    query: schema,
    decode({ query }) {
      const pairs = [...new URLSearchParams(query)];
      const sent = Object.fromEntries(pairs.map(([name, text]) => [name, typed(name, text)]));
      if (Object.keys(sent).length < pairs.length || query.split('&').some((piece) => piece && !piece.includes('='))) {
        throw new Problem('bad-query', 'Give each parameter once, as name=value.');
      }
      return parseInput(schema, sent, 'bad-query');
    },
  };
}

export function fromJsonBody<Schema extends z.ZodObject>(schema: Schema): RequestDecoder<z.output<Schema>> {
  return {
    body: { 'application/json': schema },
    decode({ body }) {
      let sent: unknown;
      try {
        sent = parseObject(decodeText(body) || '{}');
      } catch {
        throw new Problem('invalid-body', 'The body must be a JSON object in UTF-8 that repeats no member.');
      }
      return parseInput(schema, sent, 'invalid-body');
    },
  };
}

/** The problem's detail repeats nothing that was sent, not even a name. */
export function parseInput<Schema extends z.ZodObject>(schema: Schema, sent: unknown, problem: ProblemCode) {
  const parsed = schema.safeParse(sent, { error: afterName });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, 3).map(({ code, path, message }) => {
    if (code === 'unrecognized_keys') return `Only these are taken: ${Object.keys(schema.shape).join(', ')}.`;
    return `${path.join('.') || 'The body'} ${message}.`;
  });
  throw new Problem(problem, faults.join(' '));
}
