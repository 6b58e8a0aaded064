import { isJsonObject } from '@strongroom/did-cid';
import type { MnemonicEnc } from '../crypto/passphrase.ts';
import { keymasterError } from '../errors.ts';
import { dictionary } from '../json.ts';

export interface LightningKeys {
  walletId: string;
  adminKey: string;
  invoiceKey: string;
}

/** What the wallet knows of one identity. Members that other programs add are kept. */
export interface IdInfo {
  did: string;
  account: number;
  index: number;
  owned?: string[];
  held?: string[];
  addresses?: Record<string, { name: string; added: string; relay?: string }>;
  nostr?: { nsec: string };
  /** By node origin. Old wallets hold one set of keys here directly. */
  lightning?: Record<string, LightningKeys> | LightningKeys;
  dmail?: Record<string, { tags: string[] }>;
  notices?: Record<string, { tags: string[] }>;
  [other: string]: unknown;
}

/** Everything in a wallet that the root key seals. `ids` and `aliases` have no prototype. */
export interface WalletData {
  counter: number;
  ids: Record<string, IdInfo>;
  current?: string;
  aliases?: Record<string, string>;
  /** Set where this wallet came from a phrase or a backup, so that `counter` may be behind the lost wallet's. */
  recovered?: { lastCreated?: number };
  [other: string]: unknown;
}

export interface Seed {
  mnemonicEnc: MnemonicEnc;
}

export interface StoredWallet {
  version: 2;
  seed: Seed;
  enc: string;
}

export type DecryptedWallet = { version: 2; seed: Seed } & WalletData;

/** Either form of either version, checked only as far as it can be without the passphrase. */
export interface WalletEnvelope {
  version: 1 | 2;
  seed: Seed;
  enc?: string;
  [other: string]: unknown;
}

export const emptyWallet = (): WalletData => ({ counter: 0, ids: dictionary() });

/** Accounts from here up are derived from an ID's creation time, not from `counter`. See `takeAccount`. */
export const FIRST_DATED_ACCOUNT = 2 ** 30;

/** The first counted account that no ID has. Archon's own recovery can leave `counter` behind. */
export const nextAccount = ({ counter, ids }: WalletData) =>
  Math.max(counter, ...Object.values(ids).map(({ account }) => (account < FIRST_DATED_ACCOUNT ? account + 1 : 0)));

export function asEnvelope(value: unknown): WalletEnvelope {
  if (!isEnvelope(value)) throw keymasterError('Unsupported wallet version.');
  return value;
}

function isEnvelope(value: unknown): value is WalletEnvelope {
  if (!isJsonObject(value) || (value.version !== 1 && value.version !== 2) || !isJsonObject(value.seed)) return false;
  const { mnemonicEnc } = value.seed;
  return (
    isJsonObject(mnemonicEnc) &&
    [mnemonicEnc.salt, mnemonicEnc.iv, mnemonicEnc.data].every((part) => typeof part === 'string') &&
    (!('enc' in value) || typeof value.enc === 'string')
  );
}

export const isIdInfo = (value: unknown): value is IdInfo =>
  isJsonObject(value) &&
  typeof value.did === 'string' &&
  Number.isInteger(value.account) &&
  Number.isInteger(value.index);

/** Checks the sealed part of a wallet and brings version 1 up to date. */
export function asWalletData(content: unknown, version: 1 | 2): WalletData {
  if (!isJsonObject(content) || !isJsonObject(content.ids) || !Object.values(content.ids).every(isIdInfo)) {
    throw keymasterError('the wallet is damaged: its list of IDs cannot be read');
  }
  if (!Number.isInteger(content.counter)) throw keymasterError('the wallet is damaged: it has no counter');
  const { version: _version, seed: _seed, ...members } = content;
  if (version === 1 && members.names && !members.aliases) {
    members.aliases = members.names;
    delete members.names;
  }
  const data = members as WalletData;
  data.ids = dictionary(data.ids);
  if (data.aliases) data.aliases = dictionary(data.aliases);
  return data;
}
