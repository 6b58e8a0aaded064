import type { ArchonNode } from '@strongroom/did-cid';
import { Gateway, type GatewayOptions } from '../net/gateway.ts';
import { HttpNode } from '../net/http-node.ts';
import { Outbound } from '../net/outbound.ts';
import { type StoreOptions, WalletStore } from '../store/wallet-store.ts';
import { ActingId } from './acting-id.ts';

interface Options extends StoreOptions, GatewayOptions {
  /** A node's URL, of which only the origin counts, or a node in this process. */
  node: URL | ArchonNode;
  defaultRegistry?: string | undefined;
  allowPrivateHosts?: boolean;
  now?: () => Date;
  /** From `readWalletText` when the process started. Its current ID is the one to act as. */
  walletAtStart?: Promise<string | undefined>;
}

/** What all sessions share: the wallet store, the node, the network and the caches. */
export class Environment {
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

  constructor(options: Options) {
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
}
