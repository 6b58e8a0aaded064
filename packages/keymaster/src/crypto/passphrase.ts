import { pbkdf2Sync, randomBytes } from 'node:crypto';
import { keymasterError } from '../errors.ts';
import { decryptGcm, encryptGcm, TAG_BYTES } from './gcm.ts';

export interface MnemonicEnc {
  salt: string;
  iv: string;
  data: string;
}

/** The count is not stored, so a wallet written with any other cannot be opened by other installations. */
const ROUNDS = 100_000;
const PLACEHOLDER = /^\s*\$\{[^}]*\}\s*$/;

const deriveKey = (passphrase: string, salt: Buffer, rounds: number) =>
  pbkdf2Sync(passphrase, salt, rounds, 32, 'sha512');

export function lockMnemonic(mnemonic: string, passphrase: string): MnemonicEnc {
  if (PLACEHOLDER.test(passphrase)) {
    throw keymasterError(
      'the passphrase is a placeholder that your MCP client did not expand, and anyone could guess it. ' +
        'Set ARCHON_PASSPHRASE to the passphrase itself, or use ARCHON_PASSPHRASE_FILE',
    );
  }
  const salt = randomBytes(16);
  const { iv, ciphertext, tag } = encryptGcm(deriveKey(passphrase, salt, ROUNDS), Buffer.from(mnemonic));
  return {
    salt: salt.toString('base64'),
    iv: iv.toString('base64'),
    data: Buffer.concat([ciphertext, tag]).toString('base64'),
  };
}

/** `otherRounds` is Archon's `PBKDF2_ITERATIONS`, tried second. */
export function unlockMnemonic(locked: MnemonicEnc, passphrase: string, otherRounds?: number): string {
  const data = Buffer.from(locked.data, 'base64');
  const sealed = {
    iv: Buffer.from(locked.iv, 'base64'),
    ciphertext: data.subarray(0, -TAG_BYTES),
    tag: data.subarray(-TAG_BYTES),
  };
  for (const rounds of otherRounds ? [ROUNDS, otherRounds] : [ROUNDS]) {
    const mnemonic = decryptGcm(deriveKey(passphrase, Buffer.from(locked.salt, 'base64'), rounds), sealed);
    if (mnemonic) return mnemonic.toString();
  }
  throw keymasterError('Incorrect passphrase.');
}
