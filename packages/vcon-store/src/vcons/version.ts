import { createHmac } from 'node:crypto';
import type { VconForm } from '@strongroom/vcon';
import { asBuffer, KEY_BYTES } from '../crypto/seal.ts';
import type { Tenant } from '../crypto/tenant.ts';
import { hasCode } from '../errors.ts';
import type { ObjectLocation } from '../objects/objects.ts';
import type { Micros } from '../time.ts';

/** What never changes about a version. Its key opens only beside these same facts. */
export interface VersionFacts {
  seq: number;
  uuid: string;
  id: string;
  stored_at: Micros;
  form: VconForm;
  size: number;
  /** Null unless the vCon arrived gzipped. */
  inflated_size: number | null;
}

export interface VersionRow extends VersionFacts {
  hidden_at: Micros | null;
  /** Where the body is: in this row, in blobs that a manifest in this row names, or in one object. */
  location: 'row' | 'blobs' | ObjectLocation;
  wrapped: Uint8Array | null;
}

export interface BodyRow extends VersionRow {
  extents: Uint8Array | null;
  body: Uint8Array | null;
}

export const VERSION_COLUMNS =
  'v.seq, v.uuid, v.id, v.stored_at, v.hidden_at, v.form, v.size, v.inflated_size, v.location, k.wrapped';
export const BODY_COLUMNS = `${VERSION_COLUMNS}, v.extents, v.body`;
/** Follows `versions v`. */
export const WITH_KEY = 'LEFT JOIN data_keys k ON k.tenant = v.tenant AND k.seq = v.seq';

/** The digest is wrapped with the key, so that nobody can test a guess against it and a purge destroys both. */
export interface VersionSecrets {
  key: Buffer;
  digest: Buffer;
}

/**
 * Sixteen keyed bits of a digest, so that a vCon that is sent again is compared with a few of its versions and not with
 * all. Versions from before schema 4 have -1.
 */
export const fingerprintOf = (tenant: Tenant, digest: Buffer) =>
  createHmac('sha256', tenant.fingerprintKey).update(digest).digest().readUInt16BE();

export const keyPurpose = (version: VersionFacts) => {
  const { uuid, id, seq, stored_at, form, size, inflated_size } = version;
  return `key ${uuid} ${id} ${seq} ${stored_at} ${form} ${size} ${inflated_size}`;
};

export const wrapSecrets = (tenant: Tenant, version: VersionFacts, { key, digest }: VersionSecrets) =>
  tenant.wrap(Buffer.concat([key, digest]), keyPurpose(version));

export function unwrapSecrets(tenant: Tenant, version: VersionRow): VersionSecrets {
  const secrets = tenant.unwrap(version.wrapped ?? new Uint8Array(), keyPurpose(version));
  return { key: secrets.subarray(0, KEY_BYTES), digest: secrets.subarray(KEY_BYTES) };
}

/** For work on many versions, which one that is damaged must not stop. */
export async function unlessDamaged<Result>(read: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    if (hasCode(error, 'damaged')) return undefined;
    throw error;
  }
}

const WRAPPED_BYTES = 97;
const PURGE_SEQ_AT = WRAPPED_BYTES - 6;

/** What overwrites a wrapped key: zeros of the same length, ending in the seq of the purge's audit record. */
export function erasedKey(purgeSeq: number): Buffer {
  const erased = Buffer.alloc(WRAPPED_BYTES);
  erased.writeUIntBE(purgeSeq, PURGE_SEQ_AT, 6);
  return erased;
}

export const purgeSeqOf = (erased: Uint8Array | null) =>
  erased?.length === WRAPPED_BYTES ? asBuffer(erased).readUIntBE(PURGE_SEQ_AT, 6) : 0;
