import { setImmediate as nextTurn } from 'node:timers/promises';
import { pageArguments, pageResult, type Tool } from '@strongroom/mcp-core';
import * as z from 'zod';
import type { Operation } from '../operations/operation.ts';
import { NumericCursor } from '../operations/schemas.ts';
import type { Call } from '../pipeline.ts';

/** One `POST /mcp`. */
export interface Exchange {
  call: Call;
  /** The same call under its tool's action, once that runs. */
  toolCall?: Call;
  /** The writing of the request's `mcp` count, once that has begun. */
  counting?: Promise<void>;
}

/** Counts the request in its principal's log, even if the client has left. */
export const countRequest = ({ services, principal, action }: Call, status: number) =>
  services.store.log(principal.tenant, principal.id).count({ action, status });

/** The MCP adapter: the tools of these operations, by name. */
export function toolsOf(operations: readonly Operation[]): Tool<Exchange>[] {
  return operations.flatMap(toolOf).sort((a, b) => (a.name < b.name ? -1 : 1));
}

const isOptional = (schema: z.ZodType) => schema instanceof z.ZodOptional;

/** Clients that must send every argument send null for those they do not use, and the schema has to allow it. */
function nullableIfOptional(schema: z.ZodType): z.ZodType {
  if (!isOptional(schema) || schema.safeParse(null).success) return schema;
  return z.nullish(schema.unwrap()).meta({ description: schema.description });
}

const PAGE_ARGUMENTS = { ...pageArguments, cursor: NumericCursor };

/** No member is required, because clients check an error's problem document against the same schema. */
const outputOf = (own: z.ZodObject, isPaged: boolean) => (isPaged ? own.extend(pageResult) : own).partial().loose();

function toolOf(operation: Operation): Tool<Exchange> | [] {
  const { tool, scope, action, input } = operation;
  if (!tool) return [];
  const { page, result: present = page, output, ...listed } = tool;
  const members = Object.entries<z.ZodType>(page ? { ...input.shape, ...PAGE_ARGUMENTS, ...input.shape } : input.shape);
  const optional = members.filter(([, schema]) => isOptional(schema)).map(([name]) => name);
  return {
    // Cut down to mcp.response_bytes, like any other size.
    pageBytes: Infinity,
    ...listed,
    scope,
    output: output && outputOf(output, page !== undefined),
    input: z.object(Object.fromEntries(members.map(([name, schema]) => [name, nullableIfOptional(schema)]))),
    run(sent: Record<string, unknown>, exchange) {
      const args = { ...sent };
      // Clients that must send every argument leave the unused ones null or empty.
      for (const name of optional) if (args[name] === null || args[name] === '') args[name] = undefined;
      // A call that gets this far is answered with 200. Deferred by one event-loop turn, the count joins the same
      // commit as the tool's own record.
      exchange.counting = nextTurn().then(() => countRequest(exchange.call, 200));
      exchange.counting.catch(() => {});
      exchange.toolCall = exchange.call.doing(action);
      const encode = (result: unknown) => (present ? present(result, args) : result);
      return exchange.toolCall.run(operation, { names: args, decode: () => args, encode });
    },
  };
}
