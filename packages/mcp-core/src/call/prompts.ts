import type { CompleteRequestParams, CompleteResult, GetPromptResult } from '@modelcontextprotocol/server';
import type { CallInfo } from '../define/options.ts';
import type { Server } from '../server.ts';
import { Refusal } from './errors.ts';
import { quoteName } from './nearest.ts';
import type { RequestCall } from './request-call.ts';

/** The protocol's cap on the values of one completion. */
const MAX_COMPLETIONS = 100;

export const listPrompts = <Context>({ options, catalogue }: Server<Context>, context: Context) =>
  (options.prompts ?? []).filter((prompt) => catalogue.shows(prompt, context));

export function getPrompt<Context>(
  server: Server<Context>,
  { name, arguments: args = {} }: { name: string; arguments?: Record<string, string> },
  context: Context,
  call: RequestCall,
): Promise<GetPromptResult> {
  const prompt = listPrompts(server, context).find((candidate) => candidate.name === name);
  const info: CallInfo = { method: 'prompts/get', requestId: call.requestId, prompt: prompt?.name, arguments: args };
  return server.gate.run(info, context, call, async () => {
    if (!prompt) throw new Refusal('invalid-arguments', `Unknown prompt ${quoteName(name)}.`);
    server.catalogue.requireScope(prompt, context);
    const missing = prompt.arguments?.find((argument) => argument.required && args[argument.name] === undefined);
    if (missing) throw new Refusal('invalid-arguments', `Argument "${missing.name}" is required.`);
    const blocks = await prompt.get(args, context, call);
    return { messages: blocks.map((content) => ({ role: 'user' as const, content })) };
  });
}

/** Suggests values for a prompt's argument or a resource template's variable. */
export function complete<Context>(
  server: Server<Context>,
  { ref, argument, context: filled }: CompleteRequestParams,
  context: Context,
  call: RequestCall,
): Promise<CompleteResult> {
  const { prompts = [], resources = [] } = server.options;
  const permitted = (item: { scope?: string }) => server.catalogue.permits(item, context);
  const prompt = prompts.filter(permitted).find(({ name }) => ref.type === 'ref/prompt' && name === ref.name);
  const resource = resources.filter(permitted).find(({ uri }) => ref.type === 'ref/resource' && uri === ref.uri);
  const completer =
    prompt?.arguments?.find(({ name }) => name === argument.name)?.complete ??
    new Map(Object.entries(resource?.complete ?? {})).get(argument.name);

  const args = { [argument.name]: argument.value };
  const info: CallInfo = {
    method: 'completion/complete',
    requestId: call.requestId,
    prompt: prompt?.name,
    arguments: args,
  };
  return server.gate.run(info, context, call, async () => {
    const values = (await completer?.(argument.value, context, filled?.arguments ?? {})) ?? [];
    return { completion: { values: values.slice(0, MAX_COMPLETIONS), hasMore: values.length > MAX_COMPLETIONS } };
  });
}
