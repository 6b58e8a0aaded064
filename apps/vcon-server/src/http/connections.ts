import type { ServerResponse } from 'node:http';
import type { Server } from 'node:https';
import type { Socket } from 'node:net';
import type { Config } from '../config/server.ts';
import { SLOW_BYTES_PER_MS } from './body.ts';

/** How long a client may keep the server waiting before its slot can go to a newcomer. */
const GRACE_MS = 2000;
/** Connections beyond the limit. Each may hold the start of a body in memory. */
const MAX_EXTRA = 1024;
const RETRY_MS = 50;

interface Connection {
  /** The TCP socket, and after the handshake the TLS socket. */
  socket: Socket;
  /** When it opened or its latest request began, and how much it had sent by then. */
  since: number;
  bytesBefore: number;
  response?: ServerResponse;
  /** The requests that it has sent while waiting for a slot. */
  held: (() => void)[];
}

/** Node.js offers no other link between a TLS socket and the TCP socket under it. */
const endsOf = (socket: Socket) => `${socket.localAddress} ${socket.remoteAddress} ${socket.remotePort}`;

/**
 * Serves `limits.connections` connections at once, and holds the requests of further ones until they get a slot.
 * Neither idle clients, nor slow ones, nor long transfers can keep the others out.
 */
export class Connections {
  readonly #open = new Map<string, Connection>();
  readonly #secured = new WeakMap<Socket, Connection>();
  readonly #waiting = new Set<Connection>();
  readonly #limit: number;
  #retry: NodeJS.Timeout | undefined;

  constructor(server: Server, limits: Config['limits'], onFull: () => void) {
    this.#limit = limits.connections;
    server.on('connection', (socket: Socket) => {
      const ends = endsOf(socket);
      const connection = { socket, since: performance.now(), bytesBefore: 0, held: [] };
      this.#open.set(ends, connection);
      socket.once('close', () => {
        if (this.#open.get(ends) === connection) this.#open.delete(ends);
        this.#waiting.delete(connection);
        this.#admitWaiting();
      });
      if (this.#open.size <= this.#limit) return;
      onFull();
      this.#waiting.add(connection);
      if (this.#open.size > this.#limit + MAX_EXTRA) this.#shed(connection);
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

  /** Starts a request now, or when its connection gets a slot. */
  admit(response: ServerResponse, start: () => void): void {
    const { socket } = response.req;
    const connection = this.#secured.get(socket);
    if (!connection) return;
    connection.response = response;
    connection.since = performance.now();
    connection.bytesBefore = socket.bytesRead;
    if (this.#waiting.has(connection)) connection.held.push(start);
    else start();
    this.#admitWaiting();
  }

  /** Closes those that have made no request yet. */
  closeUnused(): void {
    for (const { socket, response } of this.#open.values()) if (!response) socket.destroy();
  }

  /** Gives out the free slots, and those of slow clients, in the order of arrival. */
  #admitWaiting(): void {
    if (this.#waiting.size === 0) return;
    const served = [...this.#open.values()].filter((each) => !this.#waiting.has(each) && !each.socket.destroyed);
    // Transfers count for half the slots at most. The memory budget limits them, and fairly among tenants.
    const uncounted = Math.max(served.filter(isTransferring).length - Math.ceil(this.#limit / 2), 0);
    let free = this.#limit - served.length + uncounted;
    const now = performance.now();
    const slow = served.filter((each) => isSlow(each, now));
    for (const connection of this.#waiting) {
      if (free-- <= 0 && !slow.shift()?.socket.destroy()) break;
      this.#waiting.delete(connection);
      connection.since = now;
      for (const start of connection.held.splice(0)) start();
    }
    this.#retry ??= setTimeout(() => {
      this.#retry = undefined;
      this.#admitWaiting();
    }, RETRY_MS).unref();
  }

  /** Past all limits, the upload that began last is closed, or failing that the newcomer. */
  #shed(newcomer: Connection): void {
    const upload = [...this.#open.values()].findLast((each) => !each.socket.destroyed && isUploading(each));
    (upload ?? newcomer).socket.destroy();
  }
}

const isUploading = ({ response }: Connection) => response?.req.complete === false;

const isTransferring = (connection: Connection) =>
  isUploading(connection) || (connection.response?.headersSent === true && !connection.response.writableEnded);

/** It has no request under way, or is trickling a body that the server is ready for. */
function isSlow({ socket, since, bytesBefore, response }: Connection, now: number): boolean {
  const elapsed = now - since;
  if (elapsed < GRACE_MS) return false;
  if (!response || response.writableFinished) return true;
  const awaitsBody = !response.req.complete && response.req.readableLength === 0;
  return awaitsBody && socket.bytesRead - bytesBefore < elapsed * SLOW_BYTES_PER_MS;
}
