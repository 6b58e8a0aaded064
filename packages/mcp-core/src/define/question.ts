import {
  type CreateMessageRequestParams,
  type CreateMessageResultWithTools,
  type ElicitRequestFormParams,
  type InputRequest,
  inputRequired,
  type inputResponse,
  isSpecType,
  type Root,
} from '@modelcontextprotocol/server';
import { z } from 'zod';

/** What the client answered to one question, unchecked. */
export type Answer = Exclude<ReturnType<typeof inputResponse>, { kind: 'missing' }>;

/** Something to ask the client through `call.ask`. */
export interface Question<Checked> {
  readonly request: InputRequest;
  /** Throws if the answer does not fit the question. */
  check(answer: Answer): Checked;
}

type Elicited<Content> =
  | { kind: 'elicit'; action: 'accept'; content: Content }
  | { kind: 'elicit'; action: 'decline' | 'cancel'; content?: undefined };

type FormSchema = z.ZodObject | ElicitRequestFormParams['requestedSchema'];
type ContentOf<Schema> = Schema extends z.ZodType ? z.output<Schema> : Record<string, unknown>;

/** The questions that a handler can put to a client. */
export const question = {
  /** A form for the user, from a flat zod object or JSON Schema. */
  elicit: <Schema extends FormSchema>(form: {
    message: string;
    requestedSchema: Schema;
  }): Question<Elicited<ContentOf<Schema>>> => ({
    request: inputRequired.elicit(form),
    check(answer) {
      if (answer.kind !== 'elicit') throw new Error('expected a filled-in form');
      if (answer.action !== 'accept') return { kind: 'elicit', action: answer.action };
      const schema: FormSchema = form.requestedSchema;
      const parsed = (schema instanceof z.ZodObject ? schema : z.fromJSONSchema(schema as never)).safeParse(
        answer.content ?? {},
      );
      if (!parsed.success)
        throw new Error(parsed.error.issues.map(({ path, message }) => `"${path.join('.')}": ${message}`).join('; '));
      return { kind: 'elicit', action: 'accept', content: parsed.data as ContentOf<Schema> };
    },
  }),

  /** Sends the user to a web page, for what must not pass through the client, such as a password. */
  elicitUrl: (page: { message: string; url: string }): Question<Elicited<undefined>> => ({
    request: inputRequired.elicitUrl(page),
    check(answer) {
      if (answer.kind !== 'elicit') throw new Error("expected the user's decision");
      return { kind: 'elicit', action: answer.action, content: undefined };
    },
  }),

  /** Asks the client's model. */
  createMessage: (
    params: CreateMessageRequestParams,
  ): Question<{ kind: 'sampling'; result: CreateMessageResultWithTools }> => ({
    request: inputRequired.createMessage(params),
    check(answer) {
      if (answer.kind === 'sampling' && isSpecType.CreateMessageResultWithTools(answer.result)) return answer;
      throw new Error("expected a model's message");
    },
  }),

  /** Asks which folders the client works in. */
  listRoots: (): Question<{ kind: 'roots'; roots: Root[] }> => ({
    request: inputRequired.listRoots(),
    check(answer) {
      if (answer.kind === 'roots' && answer.roots.every(isSpecType.Root)) return answer;
      throw new Error('expected a list of roots');
    },
  }),
};
