import { isatty } from 'node:tty';

/** What signals ask of a server. Those that come while it is starting take effect once it has. */
export class Signals {
  readonly stopped: Promise<unknown>;
  #reload: (() => Promise<void>) | undefined;
  #reloadWanted = false;
  #reloading: Promise<void> = Promise.resolve();

  constructor() {
    const hadTerminal = isatty(2);
    this.stopped = new Promise((stop) => {
      // The listeners stay, because `npm start` passes on a Ctrl-C that the terminal has already sent.
      process.on('SIGTERM', stop).on('SIGINT', stop);
      // A terminal that closes sends SIGHUP too, and should leave no server behind.
      process.on('SIGHUP', (signal) => (hadTerminal && !isatty(2) ? stop(signal) : this.#requestReload()));
    });
  }

  /** Reloads run one after another. */
  onReload(reload: () => Promise<void>): void {
    this.#reload = reload;
    if (this.#reloadWanted) this.#requestReload();
  }

  #requestReload(): void {
    this.#reloadWanted = true;
    this.#reloading = this.#reloading.then(this.#reload);
  }
}
