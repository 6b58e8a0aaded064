import { isatty } from 'node:tty';

/** Handles SIGTERM, SIGINT and SIGHUP. A signal that arrives during start-up takes effect once that is done. */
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
