import type { ArchonNode, Resolution, ResolveOptions } from '@strongroom/did-cid';
import type { Keyring } from '../crypto/keyring.ts';
import { invalidDid, keymasterError, unknownId } from '../errors.ts';
import { asWalletData, emptyWallet, type IdInfo, type WalletData } from '../store/forms.ts';
import type { OpenWallet } from '../store/wallet-store.ts';
import { quoted } from '../text.ts';
import type { Environment } from './environment.ts';
import { findId, idByDid, idName, lookupLocally, lookupRemotely } from './names.ts';
import { Resolver } from './resolver.ts';

export interface SessionOptions {
  /** Once aborted, no further operation is sent to the node. */
  signal?: AbortSignal | undefined;
  /** Receives what the user should know beside the result: a downgrade, a skipped entry, where a copy was kept. */
  note?: (text: string) => void;
}

/** What the sessions of one call have in common, whichever ID each acts as. */
interface Call extends SessionOptions {
  keymaster: Environment;
  resolver: Resolver;
  wallet: OpenWallet | undefined;
  /** What each `name@domain` stood for, since a domain may answer differently each time. */
  addresses: Map<string, Promise<string | undefined>>;
}

/** One call's view of the wallet and the node, acting as one ID. Nothing it remembers outlives the call. */
export class Session {
  readonly #call: Call;
  readonly #actorDid: string | undefined;

  private constructor(call: Call, actorDid: string | undefined) {
    this.#call = call;
    this.#actorDid = actorDid;
  }

  static start(
    keymaster: Environment,
    wallet: OpenWallet | undefined,
    actorDid: string | undefined,
    options: SessionOptions,
  ): Session {
    const resolver = new Resolver(keymaster.node);
    return new Session({ ...options, keymaster, wallet, resolver, addresses: new Map() }, actorDid);
  }

  /** Continues this session in the tool's handler, which then sees the same wallet and DIDs as its question. */
  resume({ signal, note }: SessionOptions): Session {
    return new Session({ ...this.#call, signal, note }, this.#actorDid);
  }

  /** The same call, acting as another of the wallet's IDs, by name or DID. Without one, as the same ID. */
  as(id: string | undefined): Session {
    return id ? new Session(this.#call, findId(this.wallet, id).did) : this;
  }

  /** The same call, acting as the ID that may change a DID. Throws for someone else's. */
  asControllerOf({ didDocument: { id = '', controller = id } }: Resolution): Session {
    if (!this.ownId(controller)) throw unknownId(`${controller} controls it, and is not an ID in this wallet`);
    return this.as(controller);
  }

  get keymaster(): Environment {
    return this.#call.keymaster;
  }

  get node(): ArchonNode {
    return this.keymaster.node;
  }

  get resolver(): Resolver {
    return this.#call.resolver;
  }

  get signal(): AbortSignal | undefined {
    return this.#call.signal;
  }

  /** The wallet as of the call's start or its own last change; empty if there is none. Change it by `updateWallet`. */
  get wallet(): Readonly<WalletData> {
    return this.#call.wallet?.data ?? emptyWallet();
  }

  /** The same with its seed and keys. Throws if there is no wallet. */
  get openWallet(): OpenWallet {
    if (!this.#call.wallet) throw this.keymaster.store.missing();
    return this.#call.wallet;
  }

  get keys(): Keyring {
    return this.openWallet.keys;
  }

  get hasWallet(): boolean {
    return this.#call.wallet !== undefined;
  }

  get hasActor(): boolean {
    return this.#actorDid !== undefined && this.ownId(this.#actorDid) !== undefined;
  }

  /** The acting ID. A parallel change of the current ID does not affect it. */
  get actor(): Readonly<IdInfo> {
    const actor = this.#actorDid && this.ownId(this.#actorDid);
    if (actor) return actor;
    if (this.#actorDid && this.hasWallet) {
      throw keymasterError(
        `No current ID: ${this.#actorDid}, which this server was acting as, has left the wallet. ` +
          'Choose another with archon_use_id, or restart the server',
      );
    }
    const { path } = this.keymaster.store;
    throw keymasterError(`No current ID${this.#call.wallet ? '' : ` (there is no wallet at ${path} yet)`}`);
  }

  /** The wallet's entry for a DID, if it is one of our IDs. */
  ownId(did: string): Readonly<IdInfo> | undefined {
    return idByDid(this.wallet, did);
  }

  now(): Date {
    return this.keymaster.now();
  }

  note(text: string): void {
    this.#call.note?.(text);
  }

  /** The DID behind a DID, an alias, an ID name or `name@domain`. */
  async lookup(ref: string): Promise<string> {
    const did = lookupLocally(this.wallet, ref) ?? (await this.#lookupAddress(ref));
    if (!did) throw unknownId(`${quoted(ref)} is not a DID, or a known alias, ID name or address`);
    return did;
  }

  #lookupAddress(ref: string): Promise<string | undefined> {
    const { addresses } = this.#call;
    const found = addresses.get(ref) ?? lookupRemotely(this.keymaster.outbound, ref);
    addresses.set(ref, found);
    return found;
  }

  /** Resolves a ref, at most once a call for the same options. An unknown or malformed DID throws. */
  async resolve(ref: string, options?: ResolveOptions): Promise<Resolution> {
    const did = await this.lookup(ref);
    const resolution = await this.resolver.resolve(did, options);
    const { error } = resolution.didResolutionMetadata;
    if (error) throw invalidDid(error === 'notFound' ? `unknown. ${this.#whyUnknown(did)}` : 'bad format');
    return resolution;
  }

  #whyUnknown(did: string): string {
    const origin = this.keymaster.gateway?.origin;
    const node = origin ? `The node at ${origin}` : 'The built-in node, which holds only what was made on it,';
    const name = idName(this.wallet, did);
    return name
      ? `${node} does not know your ID ${name}. Set ARCHON_NODE_URL to the node that it was made on`
      : `${node} does not know ${did}. It may be mistyped, expired, or on another node`;
  }

  /**
   * Applies `change` to a copy of the wallet as it now is on disk and saves it, making a wallet if there is none.
   * If `change` throws, nothing is saved. Before discarding keys, pass `copyAs` to keep a dated copy.
   */
  async updateWallet<T>(change: (wallet: WalletData) => T, { copyAs }: { copyAs?: string } = {}): Promise<T> {
    const { store, actingId } = this.keymaster;
    let result!: T;
    let dropsActingId = false;
    const { wallet, copy } = await store.save(async () => {
      const stored = await store.read();
      const expected = this.#call.wallet?.keys.mnemonic;
      if (expected !== undefined && expected !== stored?.keys.mnemonic) {
        throw keymasterError('the wallet was replaced or removed during this call, so it was left alone');
      }
      const present = stored ?? (await store.create());
      const before = JSON.stringify(present.data);
      const data = asWalletData(JSON.parse(before), 2);
      result = change(data);
      const { did = '' } = actingId;
      dropsActingId = idByDid(present.data, did) !== undefined && !idByDid(data, did);
      return JSON.stringify(data) === before ? present : { ...present, data };
    }, copyAs);
    this.#call.wallet = wallet;
    if (dropsActingId) {
      actingId.follow(wallet.data);
      if (wallet.data.current) this.note(`The current ID is now ${wallet.data.current}.`);
    }
    if (copy) this.note(copyNote(copy));
    return result;
  }

  /** `updateWallet` for a change that picks the `current` ID, which this process then acts as. */
  async switchId<T>(change: (wallet: WalletData) => T): Promise<T> {
    const result = await this.updateWallet(change);
    this.keymaster.actingId.follow(this.wallet);
    return result;
  }

  /** `updateWallet` for the acting ID's entry. */
  updateActor<T>(change: (id: IdInfo, wallet: WalletData) => T, options?: { copyAs?: string }): Promise<T> {
    const { did } = this.actor;
    return this.updateWallet((wallet) => change(findId(wallet, did), wallet), options);
  }
}

export const copyNote = (path: string) => `An encrypted copy of the wallet as it was is kept at ${path}`;
