import { createHmac, pbkdf2Sync } from 'node:crypto';
import { type PublicJwk, publicJwkOf } from '@strongroom/did-cid';
import { pointFromScalar, privateAdd } from 'tiny-secp256k1';
import { type KeyPair, type Sealer, sealerFor } from './cipher.ts';
import { uint32 } from './kdf.ts';

interface ExtendedKey {
  privateKey: Uint8Array;
  chainCode: Uint8Array;
  publicJwk?: PublicJwk;
}

const HARDENED = 0x8000_0000;

/** Every key of one recovery phrase, by BIP-39 and BIP-32. Each is derived once. */
export class Keyring {
  readonly #mnemonic: string;
  readonly #derived = new Map<string, ExtendedKey>();
  #spareSealer: Sealer | undefined;

  /** The phrase is not validated: Archon makes a wallet from any string, and those must still open. */
  constructor(mnemonic: string) {
    this.#mnemonic = mnemonic;
    const seed = pbkdf2Sync(mnemonic.normalize('NFKD'), 'mnemonic', 2048, 64, 'sha512');
    this.#derived.set('', split('Bitcoin seed', seed));
  }

  get mnemonic(): string {
    return this.#mnemonic;
  }

  /** Seals the wallet and its backups, and controls the seed bank. */
  get root(): KeyPair {
    return this.#pair([]);
  }

  /** Seals to the root key. Every change to the wallet does, so the next ECDH is precomputed when idle. */
  sealToRoot(plaintext: string): string {
    const seal = this.#spareSealer ?? sealerFor(this.root.publicJwk);
    this.#spareSealer = undefined;
    setImmediate(() => {
      this.#spareSealer ??= sealerFor(this.root.publicJwk);
    });
    return seal(plaintext);
  }

  /** The key that an ID has after `index` rotations. */
  signing(account: number, index: number): KeyPair {
    return this.#pair([...accountPath(account), 0, index]);
  }

  /** An ID's X25519 secret for DIDComm. It never rotates. */
  keyAgreement(account: number): Uint8Array {
    return this.#derive([...accountPath(account), 1, 0]).privateKey;
  }

  #pair(path: number[]): KeyPair {
    const key = this.#derive(path);
    key.publicJwk ??= publicJwkOf(key.privateKey);
    return { privateKey: key.privateKey, publicJwk: key.publicJwk };
  }

  #derive(path: number[]): ExtendedKey {
    const key = this.#derived.get(path.join()) ?? child(this.#derive(path.slice(0, -1)), path.at(-1) ?? 0);
    this.#derived.set(path.join(), key);
    return key;
  }
}

const accountPath = (account: number) => [HARDENED + 44, HARDENED, HARDENED + account];

function child(parent: ExtendedKey, index: number): ExtendedKey {
  const material =
    index >= HARDENED ? Uint8Array.of(0, ...parent.privateKey) : pointFromScalar(parent.privateKey, true);
  const tweak = split(parent.chainCode, Buffer.concat([valid(material), uint32(index)]));
  return { privateKey: valid(privateAdd(parent.privateKey, tweak.privateKey)), chainCode: tweak.chainCode };
}

function split(key: string | Uint8Array, data: Uint8Array): ExtendedKey {
  const digest = createHmac('sha512', key).update(data).digest();
  return { privateKey: digest.subarray(0, 32), chainCode: digest.subarray(32) };
}

/** BIP-32 puts the chance of an invalid child below 1 in 2^127. */
function valid(key: Uint8Array | null): Uint8Array {
  if (!key) throw new RangeError('BIP-32 derivation gave an invalid key');
  return key;
}
