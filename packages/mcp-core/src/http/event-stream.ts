const KEEP_ALIVE_MS = 15_000;
/** Once this much waits for a client that has stopped reading, further notifications are dropped. */
const BACKLOG_BYTES = 1024 * 1024;

const COMMENT = Buffer.from(':\n\n');
const EVENT_START = Buffer.from('event: message\ndata: ');
const EVENT_END = Buffer.from('\n\n');

/** Server-sent events. A comment every so often keeps proxies from closing a quiet stream. */
export class EventStream {
  readonly body: ReadableStream<Uint8Array>;
  readonly #keepAlive = setInterval(() => this.isBackedUp || this.#controller?.enqueue(COMMENT), KEEP_ALIVE_MS).unref();
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined;

  constructor(onDisconnect: () => void) {
    this.body = new ReadableStream<Uint8Array>(
      {
        start: (controller) => {
          this.#controller = controller;
          // Servers send the headers along with the first bytes.
          controller.enqueue(COMMENT);
        },
        cancel: () => {
          if (this.#release()) onDisconnect();
        },
      },
      new ByteLengthQueuingStrategy({ highWaterMark: BACKLOG_BYTES }),
    );
  }

  get isBackedUp(): boolean {
    return (this.#controller?.desiredSize ?? 0) <= 0;
  }

  write(json: Buffer): void {
    this.#controller?.enqueue(Buffer.concat([EVENT_START, json, EVENT_END]));
  }

  end(): void {
    this.#release()?.close();
  }

  #release() {
    const controller = this.#controller;
    this.#controller = undefined;
    clearInterval(this.#keepAlive);
    return controller;
  }
}
