import type { WalletData } from '../store/forms.ts';
import type { OpenWallet, WalletStore } from '../store/wallet-store.ts';

/**
 * The ID that this process acts as. A wallet file has one `current` ID, but several servers may share the file, and
 * one's choice must not change whose name another's mail goes out under. So the file only says where to start.
 */
export class ActingId {
  readonly #store: WalletStore;
  #textAtStart: Promise<string | undefined> | undefined;
  #did: string | undefined;

  constructor(store: WalletStore, textAtStart?: Promise<string | undefined>) {
    this.#store = store;
    this.#textAtStart = textAtStart;
  }

  /** The acting ID's DID. The first call fixes it, so another server may since have removed it from `wallet`. */
  async in(wallet: OpenWallet | undefined): Promise<string | undefined> {
    const text = await this.#textAtStart;
    this.#textAtStart = undefined;
    this.#did ??= this.#currentIn(text) ?? (wallet && currentDid(wallet.data));
    return this.#did;
  }

  /** Takes the `current` ID of a wallet that this process has just written. */
  follow(wallet: Readonly<WalletData>): void {
    this.#textAtStart = undefined;
    this.#did = currentDid(wallet);
  }

  get did(): string | undefined {
    return this.#did;
  }

  #currentIn(text: string | undefined): string | undefined {
    try {
      return text ? currentDid(this.#store.open(JSON.parse(text)).data) : undefined;
    } catch {
      // The file as it was at start-up does not open. The present one did, so the caller falls back to that.
      return undefined;
    }
  }
}

const currentDid = ({ ids, current = '' }: Readonly<WalletData>) => ids[current]?.did;
