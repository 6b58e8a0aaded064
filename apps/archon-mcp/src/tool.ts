import type { Session } from '@strongroom/keymaster';
import { type Call, type Guard, type Tool, toolsFor } from '@strongroom/mcp-core';
import type { Host } from './host.ts';
import type { Settings } from './settings.ts';

export interface WalletContext {
  session: Session;
  settings: Settings;
}

/** Defines a tool that must work even when the wallet does not open. */
export const hostTool = toolsFor<Host>();

/**
 * Defines a tool that works on the wallet. Its guards' questions and its handler share one session, so the acting ID
 * and each name mean the same in both.
 */
export function tool<Args = Record<string, never>, Result = unknown>(
  definition: Tool<WalletContext, Args, Result>,
): Tool<Host> {
  const onHost = ({ ask, ...guard }: Guard<WalletContext, Args>): Guard<Host, Args> => ({
    ...guard,
    ask: ask && ((args, host, call) => inSession(host, call, (context) => ask(args, context, call))),
  });
  return hostTool<Args, Result>({
    ...definition,
    guard: [definition.guard ?? []].flat().map(onHost),
    run: (args, host, call) => inSession(host, call, (context) => definition.run(args, context, call)),
  });
}

const sessions = new WeakMap<Call, Session>();

function inSession<T>(host: Host, call: Call, work: (context: WalletContext) => T | Promise<T>): Promise<T> {
  const run = (session: Session) => {
    sessions.set(call, session);
    return work({ session, settings: host.settings });
  };
  return host.withSession(call, run, sessions.get(call));
}

/** Gives `true`, as Archon does, once a change has succeeded. */
export const done = (change: Promise<unknown>) => change.then(() => true);
