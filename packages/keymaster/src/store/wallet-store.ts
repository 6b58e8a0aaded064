import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { unseal } from '../crypto/cipher.ts';
import { Keyring } from '../crypto/keyring.ts';
import { lockMnemonic, unlockMnemonic } from '../crypto/passphrase.ts';
import { keymasterError, messageOf, readOnlyError, unlessRefused } from '../errors.ts';
import { parseJson } from '../json.ts';
import { backends, type WalletType } from './backends.ts';
import { cannotWrite, followLinks, writeDurably } from './files.ts';
import { asEnvelope, asWalletData, emptyWallet, type Seed, type StoredWallet, type WalletData } from './forms.ts';
import { Locks } from './locks.ts';

export interface StoreOptions {
  walletPath: string;
  walletType?: WalletType;
  /** Without one, whatever touches the wallet fails. */
  passphrase?: string | undefined;
  /** A second PBKDF2 round count to try when opening. */
  otherRounds?: number | undefined;
  readOnly?: boolean;
}

/** A wallet as it was at one moment. It may be shared between calls, so it is never changed in place. */
export interface OpenWallet {
  readonly seed: Seed;
  readonly keys: Keyring;
  readonly data: WalletData;
}

/** The wallet file. Every read looks at the disk, and every write starts from the disk under a lock. */
export class WalletStore {
  readonly path: string;
  readonly readOnly: boolean;
  readonly #type: WalletType;
  readonly #otherRounds: number | undefined;
  readonly #now: () => Date;
  readonly #locks = new Locks(() => this.#statePath('locks'));
  #passphrase: string | undefined;
  /** Saves decrypting a file that has not changed, and stretching the passphrase for a seed that has not. */
  #last: { text: string; wallet: OpenWallet } | undefined;

  constructor(options: StoreOptions, now: () => Date) {
    this.path = options.walletPath;
    this.readOnly = options.readOnly ?? false;
    this.#type = options.walletType ?? 'json';
    this.#passphrase = options.passphrase;
    this.#otherRounds = options.otherRounds;
    this.#now = now;
  }

  /** Nothing is written without a lock, so refusing locks is what makes the store read-only. */
  get locks(): Locks {
    if (this.readOnly) throw readOnlyError();
    return this.#locks;
  }

  /** The wallet as last seen, without touching the disk. */
  get lastSeen(): OpenWallet | undefined {
    return this.#last?.wallet;
  }

  get passphrase(): string | undefined {
    return this.#passphrase;
  }

  /** Gives `undefined` if there is no wallet yet. */
  async read(): Promise<OpenWallet | undefined> {
    const text = await this.#readText();
    if (text === undefined) return undefined;
    if (text !== this.#last?.text) {
      const content = parseJson(text);
      if (content === undefined) throw keymasterError(this.#unreadable('it is not JSON'));
      this.#last = { text, wallet: this.open(content) };
    }
    return this.#last.wallet;
  }

  /** Opens a wallet of either form and either version with the present passphrase. */
  open(content: unknown): OpenWallet {
    const envelope = asEnvelope(content);
    const seed = { mnemonicEnc: envelope.seed.mnemonicEnc };
    const last = this.lastSeen;
    const keys =
      last && JSON.stringify(last.seed) === JSON.stringify(seed)
        ? last.keys
        : new Keyring(unlockMnemonic(seed.mnemonicEnc, this.#requirePassphrase(), this.#otherRounds));
    return { seed, keys, data: openWalletData(envelope, keys) };
  }

  /** An empty wallet, not yet saved, on the given phrase or a new one. */
  async create(mnemonic?: string): Promise<OpenWallet> {
    const phrase = mnemonic ?? (await import('../crypto/mnemonic.ts')).newMnemonic();
    const seed = { mnemonicEnc: lockMnemonic(phrase, this.#requirePassphrase()) };
    return { seed, keys: new Keyring(phrase), data: emptyWallet() };
  }

  /**
   * Saves what `next` gives, with all other writers held off while it runs. With `copyAs`, the wallet that is about
   * to be replaced is first copied to a dated file, whose path is returned.
   */
  save(next: () => Promise<OpenWallet>, copyAs?: string): Promise<{ wallet: OpenWallet; copy: string | undefined }> {
    return this.locks.exclusive('wallet', async () => {
      const wallet = await next();
      const copy = copyAs && (await this.#keepCopy(copyAs));
      if (wallet !== this.lastSeen || copyAs) await this.#write(wallet);
      return { wallet, copy };
    });
  }

  /** Returns the path of the copy that the old passphrase still opens. */
  async changePassphrase(passphrase: string): Promise<string | undefined> {
    const { copy } = await this.save(async () => {
      const wallet = await this.read();
      if (!wallet) throw this.missing();
      return { ...wallet, seed: { mnemonicEnc: lockMnemonic(wallet.keys.mnemonic, passphrase) } };
    }, 'change-passphrase');
    this.#passphrase = passphrase;
    return copy;
  }

  /** A file of our own that belongs with this wallet, or `undefined` if it was never written. */
  readSideFile(name: string): string | undefined {
    const path = this.#statePath(name);
    return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  }

  /** Replaces a side file durably, under a lock of its own, and returns its path. */
  updateSideFile(name: string, change: (text: string | undefined) => string): Promise<string> {
    return this.locks.exclusive('side-files', () => {
      writeDurably(this.#statePath(name), change(this.readSideFile(name)));
      return this.#statePath(name);
    });
  }

  removeSideFiles(folder: string, isStale: (name: string) => boolean): Promise<void> {
    return this.locks.exclusive('side-files', () => {
      for (const name of readdirSync(this.#statePath(folder)).filter(isStale)) rmSync(this.#statePath(folder, name));
    });
  }

  missing(): Error {
    return keymasterError(`there is no wallet at ${this.path}. Create one, or check ARCHON_WALLET_PATH`);
  }

  async #readText(): Promise<string | undefined> {
    try {
      return await backends[this.#type].read(this.path);
    } catch (error) {
      throw new Error(this.#unreadable(messageOf(error)));
    }
  }

  async #write(wallet: OpenWallet): Promise<void> {
    try {
      this.#last = { text: await backends[this.#type].write(followLinks(this.path), sealWallet(wallet)), wallet };
    } catch (error) {
      throw cannotWrite(this.path, error);
    }
  }

  async #keepCopy(reason: string): Promise<string | undefined> {
    const text = await this.#readText();
    if (text === undefined) return undefined;
    // Sealed afresh, because the file may be in the decrypted form. One that will not open is kept as it is.
    const wallet = await unlessRefused(this.read());
    const stem = this.#statePath('copies', `${this.#now().toISOString().replaceAll(':', '-')}-before-${reason}`);
    let path = `${stem}.json`;
    for (let serial = 2; existsSync(path); serial++) path = `${stem}-${serial}.json`;
    writeDurably(path, wallet ? JSON.stringify(sealWallet(wallet), null, 4) : text);
    return path;
  }

  #statePath(...names: string[]): string {
    return join(`${followLinks(this.path)}.state`, ...names);
  }

  #unreadable(cause: string): string {
    return `${this.path} cannot be read as a ${this.#type} wallet (${cause}). Check ARCHON_WALLET_PATH and ARCHON_WALLET_TYPE`;
  }

  #requirePassphrase(): string {
    if (!this.#passphrase) throw new Error('A passphrase is required to open the wallet');
    return this.#passphrase;
  }
}

/** Exactly these three members, so that no plaintext from an older form stays on disk. */
export function sealWallet({ seed, keys, data }: OpenWallet): StoredWallet {
  return { version: 2, seed, enc: keys.sealToRoot(JSON.stringify(data)) };
}

/** The content of a wallet in either form, given its keys. */
export function openWalletData(content: unknown, keys: Keyring): WalletData {
  const envelope = asEnvelope(content);
  if (envelope.enc === undefined) return asWalletData(envelope, envelope.version);
  const plaintext = openWithRoot(keys, envelope.enc);
  if (plaintext === undefined) throw keymasterError('the wallet is damaged: its own key does not open it');
  return asWalletData(plaintext, envelope.version);
}

/** JSON that was sealed to the root key, or `undefined` if this is something else. */
export function openWithRoot({ root }: Keyring, ciphertext: string): unknown {
  const plaintext = unseal([root], ciphertext, root.publicJwk);
  return plaintext && parseJson(plaintext.toString());
}
