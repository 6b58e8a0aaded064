import type { ArchonNode } from '@strongroom/did-cid';
import { ActingId } from './core/acting-id.ts';
import { Session, type SessionOptions } from './core/session.ts';
import { Gateway, type GatewayOptions } from './net/gateway.ts';
import { HttpNode } from './net/http-node.ts';
import { Outbound } from './net/outbound.ts';
import { type StoreOptions, WalletStore } from './store/wallet-store.ts';

export interface KeymasterOptions extends StoreOptions, GatewayOptions {
  /** A node's URL, of which only the origin counts, or a node in this process. */
  node: URL | ArchonNode;
  defaultRegistry?: string | undefined;
  allowPrivateHosts?: boolean;
  now?: () => Date;
  /** From `readWalletText` when the process started. Its current ID is the one to act as. */
  walletAtStart?: Promise<string | undefined>;
}

/**
 * One wallet and one node. All work is done by functions that take a session:
 *
 * @example
 * const keymaster = new Keymaster({ walletPath, passphrase, node: new URL('http://localhost:4224') });
 * await createId(await keymaster.session(), 'alice');
 */
export class Keymaster {
  readonly store: WalletStore;
  readonly actingId: ActingId;
  readonly node: ArchonNode;
  /** Absent for a node in this process. */
  readonly gateway: Gateway | undefined;
  readonly outbound: Outbound;
  readonly defaultRegistry: string;
  readonly now: () => Date;
  /** IDs last seen on the `local` registry. Only a hint, which saves a request that the node would refuse. */
  readonly localIds = new Set<string>();
  /** Versions that their controller is known to have signed. An id is a hash of the history, so it cannot go stale. */
  readonly authoredVersions = new Set<string>();
  /** The last download, for reading a file in ranges. Content under a CID cannot go stale. */
  lastBlob: { cid: string; bytes: Buffer } | undefined;

  constructor(options: KeymasterOptions) {
    this.now = options.now ?? (() => new Date());
    this.store = new WalletStore(options, this.now);
    this.actingId = new ActingId(this.store, options.walletAtStart);
    if (options.node instanceof URL) {
      this.gateway = new Gateway(options.node, options);
      this.node = new HttpNode(this.gateway);
    } else {
      this.node = options.node;
    }
    this.outbound = new Outbound(this.gateway?.origin ?? '', options.allowPrivateHosts ?? false);
    this.defaultRegistry = options.defaultRegistry ?? 'hyperswarm';
  }

  /** Starts one call: reads the wallet and fixes the acting ID. */
  async session(options: SessionOptions = {}): Promise<Session> {
    const wallet = await this.store.read();
    return Session.start(this, wallet, await this.actingId.in(wallet), options);
  }

  /** The secrets that this process holds, for keeping them out of errors and logs. */
  secrets(): string[] {
    const wallet = this.store.lastSeen;
    const perId = Object.values(wallet?.data.ids ?? {}).flatMap(({ nostr, lightning = {} }) => [
      nostr?.nsec,
      ...[lightning, ...Object.values(lightning)].flatMap((keys) => [keys?.adminKey, keys?.invoiceKey]),
    ]);
    return [this.store.passphrase, wallet?.keys.mnemonic, ...perId].filter((secret) => typeof secret === 'string');
  }
}
