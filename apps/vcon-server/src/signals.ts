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
      process.on('SIGHUP', (signal) => {
        if (!hadTerminal || isatty(2)) return this.#requestReload();
        // The terminal has closed. Node.js would abort on restoring it at exit, and a core dump would hold the keys.
        process.once('exit', () => process.removeAllListeners(signal).kill(process.pid, signal));
        stop(signal);
      });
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
