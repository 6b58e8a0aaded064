import type { Call } from '../define/call.ts';
import { type Guard, guardsOf, type Tool } from '../define/tool.ts';
import type { SentArguments } from './arguments.ts';
import { Refusal } from './errors.ts';

const YES: unknown[] = [true, 'true'];
const NO: unknown[] = [false, 'false', undefined, null, ''];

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

/** All that the guards would ask of a person, as one message. */
export async function questionOf<Context>(guards: Guard<Context>[], args: unknown, context: Context, call: Call) {
  const questions: string[] = [];
  for (const guard of guards) {
    const question = await guard.ask?.(args, context, call);
    if (question) questions.push(question);
  }
  return questions.join('\n\n') || undefined;
}
