import {
  type ClientCapabilities,
  type InputRequest,
  inputResponse,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Answer, Call } from '../define/call.ts';

export type Answers = Record<string, Answer>;

/** Thrown through a handler by `call.ask`, to be answered as a request for input. */
export class AnswersNeeded extends Error {
  readonly questions: Record<string, InputRequest>;
  /** What earlier rounds have settled. */
  readonly answers: Answers;

  constructor(questions: Record<string, InputRequest>, answers: Answers) {
    super('The call needs answers from the client.');
    this.questions = questions;
    this.answers = answers;
  }
}

/** A `Call` as the call path sees it. */
export interface RequestCall extends Call {
  /** Removes and returns the answers whose keys start with `prefix`, from this round and earlier ones. */
  takeAnswers(prefix: string): Answers;
}

/** Well inside the 60 s after which the SDK's clients give up on a silent request. */
const HEARTBEAT_MS = 5000;
/** Progress must rise with every notification, and a heartbeat should not overtake the handler's own count. */
const HEARTBEAT_STEP = 0.001;

/** Runs `work` with the `Call` of one request. A client that asked for progress hears from it until the work ends. */
export async function withCall<Value>(
  { mcpReq: request }: ServerContext,
  client: ClientCapabilities,
  work: (call: RequestCall) => Promise<Value>,
): Promise<Value> {
  const progressToken = request._meta?.progressToken;
  let reported: { progress: number; total?: number } | undefined;
  let answers: Answers | undefined;

  function progress(done: number, total?: number, message?: string) {
    if (progressToken === undefined || (reported && done <= reported.progress)) return;
    reported = { progress: done, total };
    // A client that has gone away is noticed through the signal.
    request
      .notify({ method: 'notifications/progress', params: { progressToken, ...reported, message } })
      .catch(() => {});
  }

  const settled = () => (answers ??= { ...request.requestState<Answers>() });

  function takeAnswers(prefix: string): Answers {
    const answers = settled();
    const taken: Answers = {};
    for (const key in { ...request.inputResponses, ...answers }) {
      if (!key.startsWith(prefix)) continue;
      const answer = answers[key] ?? inputResponse(request.inputResponses, key);
      if (answer.kind !== 'missing') taken[key] = answer;
      delete answers[key];
    }
    return taken;
  }

  function ask<Key extends string>(questions: Record<Key, InputRequest>): Record<Key, Answer> {
    const answers = settled();
    const open: Record<string, InputRequest> = {};
    for (const key in questions) {
      const answer = answers[key] ?? inputResponse(request.inputResponses, key);
      if (answer.kind === 'missing') open[key] = questions[key];
      else answers[key] = answer;
    }
    if (Object.keys(open).length > 0) throw new AnswersNeeded(open, answers);
    return answers as Record<Key, Answer>;
  }

  const beat = () => progress((reported?.progress ?? 0) + HEARTBEAT_STEP, reported?.total);
  const heartbeat = progressToken === undefined ? undefined : setInterval(beat, HEARTBEAT_MS);
  try {
    return await work({ signal: request.signal, client, progress, ask, takeAnswers });
  } finally {
    clearInterval(heartbeat);
  }
}
