import type { ServerResponse } from 'node:http';
import type { Server } from 'node:https';
import type { Socket } from 'node:net';
import type { Config } from '../config/server.ts';

/** How long a client may keep the server waiting before its place can go to a newcomer. */
const GRACE_MS = 2000;
const SLOWEST_BYTES_PER_MS = 1;
/** As many as Linux's own queue of connections holds by default. */
const MAX_WAITING = 4096;
const LOOK_AGAIN_MS = 250;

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
  readonly #waiting = new Set<Socket>();
  readonly #limit: number;
  readonly #shakeHands: (socket: Socket) => void;
  #nextLook: NodeJS.Timeout | undefined;

  constructor(server: Server, limits: Config['limits'], onFull: () => void) {
    // Node.js cannot stop accepting, so a newcomer waits here, before the listener that starts its handshake.
    const [startTls] = server.listeners('connection');
    this.#shakeHands = (socket) => startTls?.call(server, socket);
    this.#limit = limits.connections;

    server.removeAllListeners('connection').on('connection', (socket: Socket) => {
      if (this.#open.size >= this.#limit) onFull();
      if (this.#waiting.size >= MAX_WAITING) return void socket.destroy();
      this.#waiting.add(socket.on('error', () => {}).once('close', () => this.#waiting.delete(socket)));
      this.#admitWaiting();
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
    for (const socket of this.#waiting) socket.destroy();
  }

  /** Gives the free places, and those of dawdlers, to whoever came first. */
  #admitWaiting(): void {
    for (const socket of this.#waiting) {
      if (this.#open.size >= this.#limit && !this.#closeOneDawdler()) {
        this.#nextLook ??= setTimeout(() => {
          this.#nextLook = undefined;
          this.#admitWaiting();
        }, LOOK_AGAIN_MS).unref();
        return;
      }
      this.#waiting.delete(socket);
      if (!socket.destroyed) this.#admit(socket);
    }
  }

  #admit(socket: Socket): void {
    const ends = endsOf(socket);
    const connection = { socket, since: performance.now(), bytesBefore: 0 };
    this.#open.set(ends, connection);
    socket.once('close', () => {
      if (this.#open.get(ends) === connection) this.#open.delete(ends);
      this.#admitWaiting();
    });
    this.#shakeHands(socket);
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
