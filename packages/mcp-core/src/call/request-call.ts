import { randomUUID } from 'node:crypto';
import {
  type ClientCapabilities,
  type InputRequest,
  inputResponse,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { Call } from '../define/call.ts';
import type { Answer, Question } from '../define/question.ts';
import type { Tool } from '../define/tool.ts';
import type { Redactor } from '../redactor.ts';
import { ignore, messageOf } from '../values.ts';
import { Refusal } from './errors.ts';

export type Answers = Record<string, Answer>;

/** Thrown by `call.ask` to pause the call. The client gets the questions in place of an error. */
export class AnswersNeeded extends Refusal {
  readonly questions: Record<string, InputRequest>;
  /** The answers from earlier rounds. */
  readonly answers: Answers;

  constructor(questions: Record<string, InputRequest>, answers: Answers) {
    super('input-required', 'The call needs answers from the client.');
    this.questions = questions;
    this.answers = answers;
  }
}

/** A `Call` as the call path sees it. */
export interface RequestCall extends Call {
  readonly meta: Record<string, unknown> | undefined;
  readonly isRemote: boolean;
  /** False where the client's capabilities did not come with the request, so that `client` says nothing. */
  readonly isClientKnown: boolean;
  /** The tool's output schema, once the tool is known, which decides the shape of an error result. */
  output?: Tool['output'];
  /** Removes and returns the answers whose keys start with `prefix`, from this round and earlier ones. */
  takeAnswers(prefix: string): Answers;
}

interface Peer {
  client: ClientCapabilities | undefined;
  isRemote: boolean;
  redactor: Redactor;
}

/** Well inside the 60 s after which the SDK's clients give up on a silent request. */
const HEARTBEAT_MS = 5000;
/** Progress must rise with every notification, and a heartbeat should not overtake the handler's own count. */
const HEARTBEAT_STEP = 0.001;

/** Runs `work` with the `Call` of one request. A client that asked for progress hears from it until the work ends. */
export async function withCall<Value>(
  { mcpReq: request }: ServerContext,
  { client, isRemote, redactor }: Peer,
  work: (call: RequestCall) => Promise<Value>,
): Promise<Value> {
  const progressToken = request._meta?.progressToken;
  let reported: { progress: number; total?: number } | undefined;
  let answers: Answers | undefined;
  /** Nothing may be sent once the request is answered, because its id may then be reused by another request. */
  let isOver = false;

  function progress(done: number, total?: number, message?: string) {
    if (isOver || progressToken === undefined || (reported && done <= reported.progress)) return;
    reported = { progress: done, total };
    const params = { progressToken, ...reported, message: message && redactor.redact(message) };
    // A client that has gone away is noticed through the signal.
    request.notify({ method: 'notifications/progress', params }).catch(ignore);
  }

  const log: Call['log'] = (level, message) => {
    if (!isOver) request.log(level, redactor.redact(message)).catch(ignore);
  };

  const knownAnswers = () => (answers ??= { ...request.requestState<Answers>() });

  function takeAnswers(prefix: string): Answers {
    const answers = knownAnswers();
    const taken: Answers = {};
    for (const key in { ...request.inputResponses, ...answers }) {
      if (!key.startsWith(prefix)) continue;
      const answer = answers[key] ?? inputResponse(request.inputResponses, key);
      if (answer.kind !== 'missing') taken[key] = answer;
      delete answers[key];
    }
    return taken;
  }

  function ask(questions: Record<string, Question<unknown>>): Record<string, unknown> {
    const answers = knownAnswers();
    const checked: Record<string, unknown> = {};
    const open: Record<string, InputRequest> = {};
    for (const [key, question] of Object.entries(questions)) {
      const answer = answers[key] ?? inputResponse(request.inputResponses, key);
      if (answer.kind === 'missing') {
        open[key] = question.request;
      } else {
        checked[key] = checkAnswer(key, question, answer);
        answers[key] = answer;
      }
    }
    if (Object.keys(open).length > 0) throw new AnswersNeeded(open, answers);
    return checked;
  }

  const beat = () => progress((reported?.progress ?? 0) + HEARTBEAT_STEP, reported?.total);
  const heartbeat = progressToken === undefined ? undefined : setInterval(beat, HEARTBEAT_MS);
  try {
    return await work({
      requestId: randomUUID(),
      signal: request.signal,
      meta: request._meta,
      client: client ?? {},
      isClientKnown: client !== undefined,
      isRemote,
      progress,
      log,
      ask: ask as Call['ask'],
      takeAnswers,
    });
  } finally {
    isOver = true;
    clearInterval(heartbeat);
  }
}

function checkAnswer(key: string, question: Question<unknown>, answer: Answer): unknown {
  try {
    return question.check(answer);
  } catch (error) {
    throw new Refusal('invalid-arguments', `The answer to "${key}" does not fit its question: ${messageOf(error)}.`);
  }
}
