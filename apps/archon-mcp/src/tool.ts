import type { Session } from '@strongroom/keymaster';
import { type Guard, type Tool, toolsFor } from '@strongroom/mcp-core';
import type { Host } from './host.ts';
import type { Settings } from './settings.ts';

export interface WalletContext {
  session: Session;
  settings: Settings;
}

/** Defines a tool that must work even when the wallet does not open. */
export const hostTool = toolsFor<Host>();

/** Defines a tool that works on the wallet. Its handler, and each question of its guards, gets a session of its own. */
export function tool<Args = Record<string, never>, Result = unknown>(
  definition: Tool<WalletContext, Args, Result>,
): Tool<Host> {
  const onHost = ({ ask, ...guard }: Guard<WalletContext, Args>): Guard<Host, Args> => ({
    ...guard,
    ask: ask && ((args, host, call) => host.withSession(call, (session) => ask(args, context(session, host), call))),
  });
  return hostTool<Args, Result>({
    ...definition,
    guard: [definition.guard ?? []].flat().map(onHost),
    run: (args, host, call) => host.withSession(call, (session) => definition.run(args, context(session, host), call)),
  });
}

const context = (session: Session, { settings }: Host): WalletContext => ({ session, settings });

/** Archon's answer for a change that was made. One that was not made throws. */
export const done = (change: Promise<unknown>) => change.then(() => true);
