import { setTimeout as sleep } from 'node:timers/promises';
import { StatementError, unreachable } from './driver.ts';
import { type Connection, Host, type HostConfig } from './postgres-connection.ts';

/** Once one host takes writes, how long the others get to show that they were promoted after it. */
const GRACE_MS = 1000;

/** Each promotion starts a higher timeline. It is 0 where the write-ahead log is hidden, or only replayed. */
async function timelineOf(host: Host): Promise<number> {
  const connection = await host.connect();
  try {
    const [wal] = await connection.send<{ file: string }>('SELECT pg_walfile_name(pg_current_wal_lsn()) AS file');
    connection.release();
    return Number.parseInt(wal?.file.slice(0, 8) ?? '0', 16);
  } catch (error) {
    connection.release(true);
    if (error instanceof StatementError) return 0;
    throw error;
  }
}

/** Connects to whichever of several servers is the primary, and looks again when that one fails. */
export class Primary {
  readonly #hosts: Host[];
  #chosen: Promise<Host> | undefined;
  #timeline = 0;

  constructor(configs: HostConfig[]) {
    this.#hosts = configs.map((config) => new Host(config));
  }

  async connect(): Promise<Connection> {
    const [first, second] = this.#hosts;
    if (first && !second) return first.connect();
    const known = this.#chosen;
    this.#chosen ??= this.#choose();
    const chosen = this.#chosen;
    try {
      return await (await chosen).connect();
    } catch (error) {
      if (this.#chosen === chosen) this.#chosen = undefined;
      if (!known) throw error;
    }
    this.#chosen ??= this.#choose();
    return (await this.#chosen).connect();
  }

  /** Call this after a connection failed in use. The next one goes to whichever host is the primary by then. */
  forgetChoice(): void {
    this.#chosen = undefined;
  }

  /** A former primary that was restarted takes writes too, but on an older timeline, where they would be lost. */
  async #choose(): Promise<Host> {
    const timelines = new Map<Host, number>();
    const probes = this.#hosts.map(async (host) => {
      const timeline = await timelineOf(host);
      if (timeline < this.#timeline) throw new Error('This PostgreSQL server was the primary before a failover.');
      timelines.set(host, timeline);
    });
    await Promise.any(probes).catch(({ errors }: AggregateError) => {
      throw unreachable(new AggregateError(errors.map((error) => error.cause ?? error)));
    });
    await Promise.race([Promise.allSettled(probes), sleep(GRACE_MS, undefined, { ref: false })]);
    this.#timeline = Math.max(...timelines.values());
    return this.#hosts.find((host) => timelines.get(host) === this.#timeline) as Host;
  }

  async close(): Promise<void> {
    await Promise.all(this.#hosts.map((host) => host.close()));
  }
}
