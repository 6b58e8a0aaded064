import { createHmac, hkdfSync } from 'node:crypto';
import { KEY_BYTES } from '../crypto/seal.ts';
import type { Tenant } from '../crypto/tenant.ts';

/**
 * A version 8 uuid (RFC 9562) that is always the same for one name in one tenant, even after key rotations.
 * It is keyed, since a uuid is stored in the clear and must not confirm a guess at a vCon's content.
 */
export function deriveUuid({ id, profile }: Tenant, name: string): string {
  const key = hkdfSync(
    'sha256',
    Buffer.from(profile.lastingKey, 'base64'),
    id,
    'strongroom/1 assigned uuids',
    KEY_BYTES,
  );
  const bytes = createHmac('sha256', Buffer.from(key)).update(name).digest();
  bytes.writeUInt8(0x80 | (bytes.readUInt8(6) & 0x0f), 6);
  bytes.writeUInt8(0x80 | (bytes.readUInt8(8) & 0x3f), 8);
  return bytes.toString('hex', 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}
