import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { ClientConfig } from '../config/client.ts';

const Stored = z.object({
  outcome: z.enum(['assigned', 'created', 'unchanged']),
  uuid: z.string(),
  warning: z.string().optional(),
});

export type Outcome = z.infer<typeof Stored> | { problem: string; detail: string };

const RETRY_DELAYS_MS = [100, 500, 2500];
const SILENCE_MS = 120_000;
/** The statuses that judge one vCon. Any other refusal would meet every vCon alike. */
const ABOUT_THE_VCON = [409, 410, 413, 422, 500];

const ProblemDocument = z.object({ type: z.string(), title: z.string(), detail: z.string().optional() });

function problemIn(status: number, body: string) {
  try {
    const { type, title, detail = title } = ProblemDocument.parse(JSON.parse(body));
    return { problem: type.slice(type.lastIndexOf('/') + 1), detail };
  } catch {
    return { problem: `http-${status}`, detail: "The answer is not one of vcon-server's; a proxy may have given it." };
  }
}

/** Creates vCons on a running server. Creating the same bytes twice is harmless, so it tries again when in doubt. */
export class Uploader {
  readonly #url: URL;
  readonly #token: string;
  readonly #agent: Agent;

  constructor({ url, token, ca }: ClientConfig) {
    this.#url = new URL(url.pathname.replace(/(?:\/mcp)?\/?$/, '/import'), url);
    this.#token = token;
    this.#agent = new Agent({ keepAlive: true, ca });
  }

  /** Throws if the server cannot be reached or will not take this key. */
  async create(bytes: Buffer): Promise<Outcome> {
    for (const delay of RETRY_DELAYS_MS) {
      const answer = await this.#post(bytes).catch(() => undefined);
      if (answer && answer.status < 500 && answer.status !== 408 && answer.status !== 429) return this.#judge(answer);
      await sleep(delay);
    }
    const answer = await this.#post(bytes).catch((cause) => {
      throw new Error(`Cannot reach ${this.#url.origin}`, { cause });
    });
    return this.#judge(answer);
  }

  close(): void {
    this.#agent.destroy();
  }

  #judge({ status, body }: { status: number; body: string }): Outcome {
    if (status === 200 || status === 201) return Stored.parse(JSON.parse(body));
    if (status === 404) throw new Error(`${this.#url} does not exist. Check the url, or upgrade the server.`);
    const refusal = problemIn(status, body);
    if (ABOUT_THE_VCON.includes(status)) return refusal;
    throw new Error(`${this.#url.origin} answered ${status} ${refusal.problem}: ${refusal.detail}`);
  }

  async #post(bytes: Buffer): Promise<{ status: number; body: string }> {
    const headers = { authorization: `Bearer ${this.#token}`, 'content-type': 'application/vcon' };
    const outgoing = request(this.#url, { method: 'POST', agent: this.#agent, headers, timeout: SILENCE_MS });
    // The server may refuse a body and hang up while it is still being sent.
    outgoing.on('error', () => {}).on('timeout', () => outgoing.destroy(new Error('no answer')));
    const [response] = (await once(outgoing.end(bytes), 'response')) as [IncomingMessage];
    return { status: response.statusCode ?? 0, body: await text(response) };
  }
}
