import * as z from 'zod';
import { type Operation, operation } from '../operations/operation.ts';
import { PROBLEMS } from '../problems.ts';
import { version } from '../version.ts';
import { decoderOf, pathParameters } from './input.ts';
import { type Content, json, type Route } from './route.ts';

const ProblemDocument = z.object({
  detail: z.string().optional(),
  status: z.int(),
  title: z.string(),
  type: z.enum(Object.keys(PROBLEMS).map((code) => `https://vcon-server.com/problems/${code}`)),
});

/** `GET /openapi.json`, which describes these operations and itself. */
export function openApiOperation(operations: readonly Operation[]): Operation {
  let document: Record<string, unknown> | undefined;
  const self: Operation = operation({
    summary: 'Describes this API.',
    action: 'openapi',
    input: z.object({}),
    async run(_, { audit, action }) {
      await audit.record({ action, status: 200 });
      document ??= describeApi([...operations, self]);
      return document;
    },
    routes: [{ method: 'GET', path: '/openapi.json', encoder: json(z.looseObject({})) }],
  });
  return self;
}

function describeApi(operations: readonly Operation[]) {
  const paths: Record<string, object> = {};
  for (const operation of operations) {
    for (const route of operation.routes) {
      paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: describeRoute(operation, route) };
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'vcon-server', version },
    paths,
    components: {
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
      responses: {
        problem: {
          description: 'A refusal or a failure.',
          content: describeContent({ 'application/problem+json': ProblemDocument }),
        },
      },
    },
  };
}

function describeRoute(operation: Operation, route: Route) {
  const decoder = decoderOf(operation, route);
  const inPath = pathParameters(route.path).map(({ name }) => [name, operation.input.shape[name]]);
  const responses = mapValues(route.encoder.responses, ({ description, headers, content }) => ({
    description,
    headers: headers && Object.fromEntries(headers.map((name) => [name, { schema: { type: 'string' } }])),
    content: content && describeContent(content),
  }));
  return {
    operationId: `${route.method} ${route.path}`
      .toLowerCase()
      .match(/[a-z]+/g)
      ?.join('_'),
    summary: operation.summary,
    security: [{ key: operation.scope ? [operation.scope] : [] }],
    parameters: [
      ...describeParameters('path', Object.fromEntries(inPath)),
      ...describeParameters('query', decoder?.query?.shape),
      ...describeParameters('header', decoder?.headers?.shape),
    ],
    requestBody: decoder?.body && { content: describeContent(decoder.body) },
    responses: { ...responses, default: { $ref: '#/components/responses/problem' } },
  };
}

function describeParameters(location: string, shape: Record<string, z.ZodType> = {}) {
  return Object.entries(shape).map(([name, member]) => {
    const { description, ...schema } = jsonSchemaOf(member);
    return {
      name,
      in: location,
      description,
      required: location === 'path' || !member.safeParse(undefined).success,
      schema,
    };
  });
}

const describeContent = (content: Content) => mapValues(content, (schema) => ({ schema: jsonSchemaOf(schema) }));

function jsonSchemaOf(schema: z.ZodType) {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value)]));
}
