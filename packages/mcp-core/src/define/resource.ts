import type { ResourceBody } from '../results/content.ts';
import type { Call } from './call.ts';
import type { Display } from './display.ts';
import type { Completer } from './prompt.ts';
import type { Awaitable } from './tool.ts';

/**
 * Something that clients read by URI.
 *
 * @example
 * const note: Resource<Notes, 'title'> = {
 *   name: 'note',
 *   description: 'The text of a note.',
 *   uri: 'note://{title}',
 *   read: ({ title }, notes) => (notes.has(title) ? { mimeType: 'text/plain', text: notes.get(title) } : null),
 * };
 */
export interface Resource<Context = unknown, Variable extends string = string> extends Display {
  name: string;
  description: string;
  /** A URI with a `{name}`, or a `{+name}` that may span slashes, is listed as a template. */
  uri: string;
  mimeType?: string;
  scope?: string;
  /** Lets a client that can read the resource hear of `server.resourceUpdated(uri)`. */
  subscribable?: boolean;
  /** Suggests values for the template's variables, by name. */
  complete?: Record<string, Completer<Context>>;
  /** Receives the variables percent-decoded, so any may hold `/` or `..`. Null means that there is no such resource. */
  read(variables: Record<Variable, string>, context: Context, call: Call): Awaitable<ResourceBody | null>;
}
