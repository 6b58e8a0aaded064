import { dirname, join } from 'node:path';
import type { ArchonNode } from '@strongroom/did-cid';
import { Keymaster, readWalletText, type Session } from '@strongroom/keymaster';
import type { Call, ToolCall } from '@strongroom/mcp-core';
import { walletRedactor } from './redactor.ts';
import type { Settings } from './settings.ts';
import { VERSION } from './version.ts';

/** What a test supplies in place of the real thing. */
interface Parts {
  node?: ArchonNode;
  now?: () => Date;
}

/** Everything that outlives one call: the settings, the engine, and the secrets to keep out of errors. */
export class Host {
  readonly settings: Settings;
  readonly redactor = walletRedactor();
  readonly #parts: Parts;
  /** Read now and opened at the first call, since opening is slow and another server may switch IDs meanwhile. */
  readonly #walletAtStart: Promise<string | undefined>;
  #keymaster: Promise<Keymaster> | undefined;

  constructor(settings: Settings, parts: Parts = {}) {
    this.settings = settings;
    this.#parts = parts;
    this.#walletAtStart = readWalletText(settings.walletType, settings.walletPath);
    this.redactor.add(settings.passphrase);
  }

  /** The engine, for its node alone. Started on first use, so that listing tools waits for nothing. */
  engine(): Promise<Keymaster> {
    this.#keymaster ??= this.#start();
    return this.#keymaster;
  }

  /** Lends the engine for work on the wallet, which need not exist or open. */
  async withKeymaster<T>(work: (keymaster: Keymaster) => T | Promise<T>): Promise<T> {
    if (this.settings.walletProblem) throw new Error(this.settings.walletProblem);
    const keymaster = await this.engine();
    try {
      return await work(keymaster);
    } finally {
      for (const secret of keymaster.secrets()) this.redactor.add(secret);
    }
  }

  /** Lends a session for one call. With `earlier`, it goes on from that session's view of the wallet and the node. */
  withSession<T>(
    { signal, note }: Call & Partial<ToolCall>,
    work: (session: Session) => T | Promise<T>,
    earlier?: Session,
  ): Promise<T> {
    return this.withKeymaster(async (keymaster) =>
      work(earlier?.resume({ signal, note }) ?? (await keymaster.session({ signal, note }))),
    );
  }

  async #start(): Promise<Keymaster> {
    const { node, walletPath, readOnly } = this.settings;
    const { now } = this.#parts;
    const options = { ...this.settings, now, walletAtStart: this.#walletAtStart };
    if (node !== 'local') return new Keymaster({ ...options, node });
    const { Gatekeeper } = await import('@strongroom/gatekeeper');
    const local =
      this.#parts.node ?? new Gatekeeper({ dataDir: localDataDir(walletPath), version: VERSION, readOnly, now });
    return new Keymaster({ ...options, node: local });
  }
}

/** Wallets in one folder share a node, so their IDs can reach each other. */
export const localDataDir = (walletPath: string) => join(dirname(walletPath), 'archon-node');
