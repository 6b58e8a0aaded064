import { createHash } from 'node:crypto';
import { type ClientCapabilities, inputRequired } from '@modelcontextprotocol/server';
import type { Answer, Call } from '../define/call.ts';
import { type Guard, guardsOf, type Tool } from '../define/tool.ts';
import type { SentArguments } from './arguments.ts';
import { Refusal } from './refusal.ts';
import type { Answers } from './request-call.ts';

const YES: unknown[] = [true, 'true'];
const NO: unknown[] = [false, 'false', undefined, null, ''];
const APPROVAL = 'approval-';

/** The guards whose argument is set. Refuses the call if a required one is not. */
export function confirmedGuards<Context>(tool: Tool<Context>, sent: SentArguments): Guard<Context>[] {
  return guardsOf(tool).filter(({ argument, description, optional }) => {
    if (YES.includes(sent[argument])) return true;
    if (!optional) throw new Refusal('unconfirmed', `${tool.name} requires "${argument}": true. ${description}`);
    if (NO.includes(sent[argument])) return false;
    throw new Refusal('invalid-arguments', `Argument "${argument}": expected true or false.`);
  });
}

/** A bare `elicitation: {}` dates from before the modes, and means forms. */
export const canAskPerson = ({ elicitation }: ClientCapabilities) =>
  elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);

/** Returns only if a person says yes to `message`. */
export function requireApproval(message: string, subject: { tool: string; sent: SentArguments }, call: Call): void {
  // The key ties the answer to this call and these words: a yes to anything else is no answer.
  const key = `${APPROVAL}${createHash('sha256')
    .update(JSON.stringify([subject, message]))
    .digest('base64url')}`;
  const { [key]: answer } = call.ask({
    [key]: inputRequired.elicit({
      message,
      requestedSchema: {
        type: 'object',
        properties: { approve: { type: 'boolean', title: 'Approve', description: 'Go ahead with this.' } },
        required: ['approve'],
      },
    }),
  });
  if (!isYes(answer)) throw declined(subject.tool);
}

/** A no ends the call, even if the guard would no longer ask the question that it answers. */
export function heedRefusal(tool: string, answers: Answers): void {
  if (Object.entries(answers).some(([key, answer]) => key.startsWith(APPROVAL) && !isYes(answer))) throw declined(tool);
}

const isYes = (answer: Answer | undefined) =>
  answer?.kind === 'elicit' && answer.action === 'accept' && answer.content?.approve === true;

const declined = (tool: string) =>
  new Refusal('declined', `The user was asked and did not approve ${tool}, so nothing was done.`);
