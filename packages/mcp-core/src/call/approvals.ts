import { createHash, randomUUID } from 'node:crypto';
import { type ClientCapabilities, inputRequired } from '@modelcontextprotocol/server';
import type { ApprovalStore } from '../define/options.ts';
import type { Answer, Question } from '../define/question.ts';
import { Refusal } from './errors.ts';
import { AnswersNeeded, type RequestCall } from './request-call.ts';

const PREFIX = 'approval-';
const LIFETIME_MINUTES = 5;
const LIFETIME_MS = LIFETIME_MINUTES * 60_000;
const MAX_OPEN_QUESTIONS = 10_000;

const YES: Answer = { kind: 'elicit', action: 'accept', content: { approve: true } };

/** A bare `elicitation: {}` dates from before the modes, and means forms. */
export const canAskPerson = ({ elicitation }: ClientCapabilities) =>
  elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);

/** What an approval is bound to, along with the question's wording. It is not valid for any other call. */
export interface Subject {
  caller: string;
  tool: string;
  sent: unknown;
}

/**
 * Asks a person, and lets each yes run one call. Under protocol 2026-07-28 the answer arrives in a retry of the call,
 * which a client may send twice. So every question has a random key, which is stored until its first answer.
 */
export class Approvals {
  readonly #store: ApprovalStore;
  readonly #advice: string;

  constructor(store: ApprovalStore, advice: string) {
    this.#store = store;
    this.#advice = advice;
  }

  /**
   * Runs `work` if there is no question, or if the call brings a yes to it. Otherwise throws, to ask or to refuse.
   * A no, or a yes that was already used, refuses the call even if the guard no longer has a question.
   */
  async run<Result>(
    subject: Subject,
    call: RequestCall,
    question: () => Promise<string | undefined>,
    work: (approved: boolean) => Promise<Result>,
  ): Promise<Result> {
    const redeemed: string[] = [];
    for (const [key, answer] of Object.entries(call.takeAnswers(PREFIX))) {
      await this.#redeem(subject.tool, key, answer);
      redeemed.push(key);
    }
    const message = await question();
    if (message === undefined) return work(false);
    if (!canAskPerson(call.client)) {
      const cause = call.isClientKnown
        ? 'this client cannot ask its user. Use one that supports elicitation'
        : 'this connection cannot carry a question. Use a client of protocol 2026-07-28, or one with a session';
      const refusal = `${subject.tool} needs the user's approval, so nothing was done: ${cause}. ${this.#advice}`;
      throw new Refusal('unconfirmed', refusal.trim());
    }

    const keyPrefix = `${PREFIX}${createHash('sha256')
      .update(JSON.stringify([subject, message]))
      .digest('base64url')}-`;
    if (!redeemed.some((key) => key.startsWith(keyPrefix)))
      call.ask({ [await this.#issue(keyPrefix)]: yesOrNo(message) });
    try {
      return await work(true);
    } catch (error) {
      // The handler has a question of its own and has changed nothing, so the yes goes on to the next round.
      if (error instanceof AnswersNeeded) error.answers[await this.#issue(keyPrefix)] = YES;
      throw error;
    }
  }

  async #issue(keyPrefix: string): Promise<string> {
    const key = keyPrefix + randomUUID();
    await this.#store.add(key, LIFETIME_MS);
    return key;
  }

  async #redeem(tool: string, key: string, answer: Answer): Promise<void> {
    const isOpen = await this.#store.take(key);
    const verdict = verdictOf(answer);
    if (verdict === false) {
      throw new Refusal('declined', `The user was asked and did not approve ${tool}, so nothing was done.`);
    }
    if (verdict === undefined) {
      const cause = 'the question was dismissed, or the client failed to show it';
      const message = `${tool} needs the user's approval and got no answer, so nothing was done: ${cause}.`;
      throw new Refusal('declined', `${message} Call it again to ask again. ${this.#advice}`.trim());
    }
    if (!isOpen) {
      throw new Refusal(
        'declined',
        `This approval of ${tool} has been used already, or is over ${LIFETIME_MINUTES} minutes old, so this call did ` +
          'nothing. Check whether an earlier call took effect. If none did, call it again and the user will be asked.',
      );
    }
  }
}

/** Gives `undefined` where the client sent neither a yes nor a no. */
function verdictOf(answer: Answer): boolean | undefined {
  if (answer.kind !== 'elicit' || answer.action === 'cancel') return undefined;
  if (answer.action === 'decline') return false;
  const approve = answer.content?.approve;
  return typeof approve === 'boolean' ? approve : undefined;
}

/** `check` accepts anything, because `run` reads the answer through `takeAnswers` and checks it with `verdictOf`. */
const yesOrNo = (message: string): Question<Answer> => ({
  check: (answer) => answer,
  request: inputRequired.elicit({
    message,
    requestedSchema: {
      type: 'object',
      properties: { approve: { type: 'boolean', title: 'Approve', description: 'Go ahead with this.' } },
      required: ['approve'],
    },
  }),
});

/** The default store. When it is full, the oldest question expires early, so a late yes to it is refused. */
export function memoryApprovalStore(): ApprovalStore {
  const deadlines = new Map<string, number>();
  return {
    add(key, lifetimeMs) {
      for (const [oldest, deadline] of deadlines) {
        if (deadline > Date.now() && deadlines.size < MAX_OPEN_QUESTIONS) break;
        deadlines.delete(oldest);
      }
      deadlines.set(key, Date.now() + lifetimeMs);
    },
    take(key) {
      const deadline = deadlines.get(key) ?? 0;
      deadlines.delete(key);
      return deadline > Date.now();
    },
  };
}
