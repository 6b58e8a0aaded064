import type { Call } from '../define/call.ts';
import { type Guard, guardsOf, type Tool } from '../define/tool.ts';
import type { SentArguments } from './arguments.ts';
import { Refusal } from './errors.ts';

const YES: unknown[] = [true, 'true'];
const NO: unknown[] = [false, 'false', undefined, null, ''];
/** Replaces an empty question. One built from the caller's arguments must not let the caller skip it. */
const FALLBACK_QUESTION = 'Go ahead with this call?';

/** The guards that apply: those whose argument is set, and those with none. Refuses if a required one is not set. */
export function activeGuards<Context>(tool: Tool<Context>, sent: SentArguments): Guard<Context>[] {
  return guardsOf(tool).filter((guard) => {
    if (guard.argument === undefined || YES.includes(sent[guard.argument])) return true;
    const { argument, description, optional } = guard;
    if (!optional) throw new Refusal('unconfirmed', `${tool.name} requires "${argument}": true. ${description}`);
    if (NO.includes(sent[argument])) return false;
    throw new Refusal('invalid-arguments', `Argument "${argument}": expected true or false.`);
  });
}

/** Whether the guard's question still applies when the client says that it cannot ask its user. */
export const needsPerson = ({ argument, allowUnattended = argument !== undefined }: Guard<never>) => !allowUnattended;

/** The guards' questions as one message, or undefined if none of them has one for this call. */
export async function questionOf<Context>(guards: Guard<Context>[], args: unknown, context: Context, call: Call) {
  const questions: string[] = [];
  for (const guard of guards) {
    const question = await guard.ask?.(args, context, call);
    if (question !== undefined) questions.push(question || FALLBACK_QUESTION);
  }
  return questions.join('\n\n') || undefined;
}
