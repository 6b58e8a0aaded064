import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Body } from './source.ts';

export interface Server {
  /** Its base address, or its `/mcp`. */
  url: URL;
  token: string;
  ca?: Buffer;
}

/** The file failed while it was being sent. */
export class ReadError extends Error {}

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

/** The server's own advice, to replace it, is nothing that an import can do. */
const CONFLICT =
  'Its uuid holds another version of this conversation. Send it to /ingest to store it as a new version.';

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

  constructor({ url, token, ca }: Server) {
    this.#url = new URL(url.pathname.replace(/(?:\/mcp)?\/?$/, '/import'), url);
    this.#token = token;
    this.#agent = new Agent({ keepAlive: true, ca });
  }

  /** Throws if the server cannot be reached or will not take this key, and a `ReadError` if the body fails. */
  async create(body: Body): Promise<Outcome> {
    for (const delay of RETRY_DELAYS_MS) {
      const answer = await this.#post(body).catch((error) => {
        if (error instanceof ReadError) throw error;
      });
      if (answer && answer.status < 500 && answer.status !== 408 && answer.status !== 429) return this.#judge(answer);
      await sleep(delay);
    }
    const answer = await this.#post(body).catch((cause) => {
      throw cause instanceof ReadError ? cause : new Error(`Cannot reach ${this.#url.origin}`, { cause });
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
    if (refusal.problem === 'conflict') return { ...refusal, detail: CONFLICT };
    if (ABOUT_THE_VCON.includes(status)) return refusal;
    throw new Error(`${this.#url.origin} answered ${status} ${refusal.problem}: ${refusal.detail}`);
  }

  async #post(body: Body): Promise<{ status: number; body: string }> {
    const headers = {
      authorization: `Bearer ${this.#token}`,
      'content-type': 'application/vcon',
      'content-length': Buffer.isBuffer(body) ? body.length : body.size,
    };
    const outgoing = request(this.#url, { method: 'POST', agent: this.#agent, headers, timeout: SILENCE_MS });
    // The server may refuse a body and hang up while it is still being sent.
    outgoing.on('error', () => {}).on('timeout', () => outgoing.destroy(new Error('no answer')));
    const source = Buffer.isBuffer(body)
      ? void outgoing.end(body)
      : Readable.from(body.stream(), { objectMode: false });
    source?.on('error', (error) => outgoing.destroy(new ReadError(error.message))).pipe(outgoing);
    try {
      const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
      return { status: response.statusCode ?? 0, body: await text(response) };
    } finally {
      source?.destroy();
      if (!outgoing.writableEnded) outgoing.destroy();
    }
  }
}
