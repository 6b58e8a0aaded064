export type Query = Record<string, string | number | boolean | null | undefined>;

const given = (query: Query) => Object.entries(query).filter(([, value]) => value || value === 0);

/** Adds the parameters that have a value. */
export function withQuery(path: string, query: Query): string {
  const parameters = new URLSearchParams(given(query).map(([name, value]) => [name, `${value}`]));
  return parameters.size === 0 ? path : `${path}?${parameters}`;
}

/** Why something was not done, in words for a person. `code` is the problem's slug, if the server sent one. */
export class Failure extends Error {
  readonly code: string | undefined;
  readonly detail: string | undefined;

  constructor(title: string, detail?: string, code?: string) {
    super(title);
    this.detail = detail;
    this.code = code;
  }
}

export const failureOf = (error: unknown) =>
  error instanceof Failure ? error : new Failure('Something went wrong', String(error));

async function problemIn(response: Response): Promise<Failure> {
  const { title, detail, type }: Record<string, string | undefined> = await response.json().catch(() => ({}));
  return new Failure(title ?? `The server answered ${response.status}`, detail, type?.split('/').pop());
}

/** The HTTP API, as one key sees it. The token is kept here and nowhere else. */
export class Api {
  readonly #token: string;
  readonly #onKeyRefused: (failure: Failure) => void;

  constructor(token: string, onKeyRefused: (failure: Failure) => void) {
    this.#token = token;
    this.#onKeyRefused = onKeyRefused;
  }

  async fetch(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = { ...init.headers, authorization: `Bearer ${this.#token}` };
    // Relative to the page, so that the console also works under a proxy's prefix.
    const response = await fetch(`..${path}`, { ...init, headers, redirect: 'error' }).catch(() => {
      throw new Failure('The server did not answer', 'Check that it is running and that you are online.');
    });
    if (response.ok) return response;
    const failure = await problemIn(response);
    if (response.status === 401) this.#onKeyRefused(failure);
    throw failure;
  }

  /** Reads JSON, or JSON Lines as an array, with the version of the vCon that it is from. */
  async get<Value>(path: string, signal?: AbortSignal): Promise<{ value: Value; etag: string | null }> {
    const response = await this.fetch(path, { signal });
    const text = await response.text();
    const isLines = response.headers.get('content-type') === 'application/jsonl';
    return {
      value: JSON.parse(isLines ? `[${text.trim().replaceAll('\n', ',')}]` : text),
      etag: response.headers.get('etag'),
    };
  }

  /** Like `get`, with the query in the body, where no proxy logs it. */
  async post<Value>(path: string, query: Query, signal: AbortSignal): Promise<{ value: Value }> {
    return { value: await (await this.send('POST', path, Object.fromEntries(given(query)), signal)).json() };
  }

  send(
    method: 'POST' | 'PUT' | 'PATCH' | 'DELETE',
    path: string,
    body?: object,
    signal?: AbortSignal,
  ): Promise<Response> {
    const json = body && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return this.fetch(path, { method, signal, ...json });
  }
}
