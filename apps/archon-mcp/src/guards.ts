import type { Guard } from '@strongroom/mcp-core';

/** Each guard takes what the caller agrees to and, if a person should be asked as well, the question for them. */
const guard =
  (argument: string, optional = false) =>
  <Context, Args>(description: string, ask?: Guard<Context, Args>['ask']): Guard<Context, Args> => ({
    argument,
    description,
    optional,
    ask,
  });

/** A question alone, for a tool that Archon runs with no guard argument. Where nobody can be asked, it runs. */
export const askFirst = <Context, Args>(ask: Guard<Context, Args>['ask']): Guard<Context, Args> => ({
  ask,
  allowUnattended: true,
});

export const confirm = guard('confirm');
export const reveal = guard('reveal');
export const confirmPayment = guard('confirmPayment');
/** For a tool that works without showing its secrets. The handler asks `call.confirmed.has('reveal')`. */
export const optionalReveal = guard('reveal', true);
