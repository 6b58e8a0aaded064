import type { ServerResponse } from 'node:http';
import type { Server } from 'node:https';
import type { Socket } from 'node:net';
import type { Config } from '../config/server.ts';

/** How long a client may keep the server waiting before its place can go to a newcomer. */
const GRACE_MS = 2000;
const SLOWEST_BYTES_PER_MS = 1;

interface Connection {
  /** The TCP socket, and after the handshake the TLS socket. */
  socket: Socket;
  /** When it opened or its latest request began, and how much it had sent by then. */
  since: number;
  bytesBefore: number;
  response?: ServerResponse;
}

/** Node.js offers no other link between a TLS socket and the TCP socket under it. */
const endsOf = (socket: Socket) => `${socket.localAddress} ${socket.remoteAddress} ${socket.remotePort}`;

/** Holds a listener to `limits.connections`, without letting idle and slow clients keep the others out. */
export class Connections {
  readonly #open = new Map<string, Connection>();
  readonly #secured = new WeakMap<Socket, Connection>();

  constructor(server: Server, limits: Config['limits'], onFull: () => void) {
    server.on('connection', (socket: Socket) => {
      if (this.#open.size >= limits.connections) {
        onFull();
        if (!this.#closeOneDawdler()) return void socket.destroy();
      }
      const ends = endsOf(socket);
      const connection = { socket, since: performance.now(), bytesBefore: 0 };
      this.#open.set(ends, connection);
      socket.once('close', () => this.#open.get(ends) === connection && this.#open.delete(ends));
    });

    server.on('secureConnection', (socket) => {
      const connection = this.#open.get(endsOf(socket));
      if (!connection) return void socket.destroy();
      connection.socket = socket;
      this.#secured.set(socket, connection);
      const timer = setTimeout(() => connection.response || socket.destroy(), limits.timeouts.first_head * 1000);
      socket.once('close', () => clearTimeout(timer));
    });
  }

  get size(): number {
    return this.#open.size;
  }

  noteRequest(response: ServerResponse): void {
    const { socket } = response.req;
    const connection = this.#secured.get(socket);
    if (!connection) return;
    connection.response = response;
    connection.since = performance.now();
    connection.bytesBefore = socket.bytesRead;
  }

  /** Closes those that have made no request yet. */
  closeUnused(): void {
    for (const { socket, response } of this.#open.values()) if (!response) socket.destroy();
  }

  #closeOneDawdler(): boolean {
    const now = performance.now();
    for (const [ends, connection] of this.#open) {
      if (!dawdles(connection, now)) continue;
      connection.socket.destroy();
      return this.#open.delete(ends);
    }
    return false;
  }
}

/** It has no request under way, or is trickling a body that the server is ready for. */
function dawdles({ socket, since, bytesBefore, response }: Connection, now: number): boolean {
  const elapsed = now - since;
  if (elapsed < GRACE_MS) return false;
  if (!response || response.writableFinished) return true;
  const { req: request } = response;
  const awaitsBody = !request.complete && request.readableFlowing === true;
  return awaitsBody && socket.bytesRead - bytesBefore < elapsed * SLOWEST_BYTES_PER_MS;
}
