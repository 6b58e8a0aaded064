import { once } from 'node:events';
import { connect as connectPlain, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';

export interface Endpoint {
  url: URL;
  headers?: Record<string, string>;
  ca?: Buffer;
}

export interface Reply {
  status: number;
  /** The start of the body as it came over the wire: enough to tell a result from an error. */
  start: string;
  bytes: number;
}

const START_BYTES = 256;
const LAST_CHUNK = '0\r\n\r\n';

/**
 * One keep-alive HTTP/1.1 connection that counts a body's bytes and keeps none. A general client costs as much CPU as
 * the servers measured here, and on a small machine it would be the limit.
 */
export class Connection {
  readonly #socket: Socket;
  readonly #headers: string;
  #receive: (chunk: Buffer) => void = () => {};
  #fail: (error: Error) => void = () => {};

  private constructor(socket: Socket, { url, headers }: Endpoint) {
    this.#socket = socket.setNoDelay();
    this.#headers = Object.entries({ host: url.host, ...headers }).reduce(
      (all, [name, value]) => `${all}${name}: ${value}\r\n`,
      '',
    );
    socket.on('data', (chunk: Buffer) => this.#receive(chunk));
    socket.on('error', (error) => this.#fail(error));
    socket.on('close', () => this.#fail(new Error(`${url.origin} closed the connection`)));
  }

  static async open(endpoint: Endpoint): Promise<Connection> {
    const { url, ca } = endpoint;
    const address = { host: url.hostname, port: Number(url.port) };
    const secure = url.protocol === 'https:';
    const socket = secure ? connectTls({ ...address, ca }) : connectPlain(address);
    await once(socket, secure ? 'secureConnect' : 'connect');
    return new Connection(socket, endpoint);
  }

  /** Rejects unless the answer is a 2xx. */
  request(method: string, path: string, body: readonly Buffer[] = []): Promise<Reply> {
    const length = body.reduce((sum, part) => sum + part.length, 0);
    const content = length > 0 ? `content-type: application/json\r\ncontent-length: ${length}\r\n` : '';
    this.#socket.write(
      Buffer.concat([Buffer.from(`${method} ${path} HTTP/1.1\r\n${this.#headers}${content}\r\n`), ...body]),
    );

    return new Promise((resolve, reject) => {
      this.#fail = reject;
      this.#receive = (first) => {
        const headEnd = first.indexOf('\r\n\r\n') + 4;
        const head = first.toString('latin1', 0, headEnd);
        const declared = /content-length: (\d+)/i.exec(head)?.[1] ?? (/chunked/i.test(head) ? undefined : 0);
        const reply = { status: Number(head.slice(9, 12)), start: '', bytes: 0 };
        let end = '';
        this.#receive = (chunk) => {
          if (reply.bytes < START_BYTES) reply.start += chunk.toString('utf8', 0, START_BYTES);
          reply.bytes += chunk.length;
          if (declared === undefined) end = (end + chunk.subarray(-8).toString('latin1')).slice(-8);
          if (declared === undefined ? !end.endsWith(LAST_CHUNK) : reply.bytes < Number(declared)) return;
          if (reply.status < 300) resolve(reply);
          else reject(new Error(`${method} ${path} answered ${reply.status}: ${reply.start}`));
        };
        this.#receive(first.subarray(headEnd));
      };
    });
  }

  close(): void {
    this.#socket.destroy();
  }
}

/** Lends `count` open connections to `work`. */
export async function withConnections<Value>(
  endpoint: Endpoint,
  count: number,
  work: (connection: (client: number) => Connection) => Promise<Value>,
): Promise<Value> {
  const connections = await Promise.all(Array.from({ length: count }, () => Connection.open(endpoint)));
  try {
    return await work((client) => connections[client % count] as Connection);
  } finally {
    for (const connection of connections) connection.close();
  }
}
