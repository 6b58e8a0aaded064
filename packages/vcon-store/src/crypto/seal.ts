import { createCipheriv, createDecipheriv } from 'node:crypto';
import { StoreError } from '../errors.ts';
import { random } from '../ids.ts';

const FORMAT = 1;
const HEADER = Buffer.of(FORMAT);
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const CIPHERTEXT_START = 1 + NONCE_BYTES;

export const KEY_BYTES = 32;

export const damaged = (cause?: unknown) =>
  new StoreError('damaged', 'Stored data is missing or does not decrypt. Run vcon-server check.', { cause });

const associatedData = (purpose: string) => Buffer.from(`strongroom/${FORMAT} ${purpose}`);

/** AES-256-GCM, as format byte, nonce, ciphertext and tag. `purpose` is the associated data. */
export function seal(key: Uint8Array, plain: Uint8Array, purpose: string): Buffer {
  const nonce = random(NONCE_BYTES);
  const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(associatedData(purpose));
  return Buffer.concat([HEADER, nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

export function unseal(key: Uint8Array, sealed: Uint8Array, purpose: string): Buffer {
  try {
    if (sealed[0] !== FORMAT) throw new Error(`Sealed format ${sealed[0]} is not known to this build.`);
    const nonce = sealed.subarray(1, CIPHERTEXT_START);
    const decipher = createDecipheriv('aes-256-gcm', key, nonce, { authTagLength: TAG_BYTES });
    decipher.setAAD(associatedData(purpose)).setAuthTag(sealed.subarray(-TAG_BYTES));
    const plain = decipher.update(sealed.subarray(CIPHERTEXT_START, -TAG_BYTES));
    decipher.final();
    return plain;
  } catch (error) {
    throw damaged(error);
  }
}

/** The same memory as a Buffer: SQLite returns plain Uint8Arrays. */
export const asBuffer = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
