// The members of a DID's data that other tools keep, and that a raw edit would wreck.
import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, isValidDid } from '@strongroom/did-cid';
import { invalidParameter } from '../errors.ts';
import type { JsonObject } from '../json.ts';

interface Structure {
  kind: string;
  /** A user's own JSON may have a member of the same name, so the shape decides. */
  isIn(data: JsonObject): boolean;
  members: string[];
  advice: string;
}

const has = (value: unknown, ...members: string[]) => isJsonObject(value) && members.every((name) => name in value);

const OF_ASSETS: Structure[] = [
  {
    kind: 'a vault, poll or dmail',
    isIn: ({ vault }) => has(vault, 'publicJwk', 'keys', 'items'),
    members: ['vault', 'cloned'],
    advice: 'Use the vault, poll or dmail tools',
  },
  {
    kind: 'a group',
    isIn: ({ group }) => isJsonObject(group) && Array.isArray(group.members),
    members: ['group'],
    advice: 'Use archon_add_group_member or archon_remove_group_member',
  },
  {
    kind: 'a schema',
    isIn: (data) => has(data.schema ?? data, '$schema', 'properties'),
    members: ['schema', '$schema', 'properties'],
    advice: 'Credentials are checked against it, so make a new one with archon_create_schema',
  },
  {
    kind: 'an encrypted message or credential',
    // In the old layout, the envelope is the whole data.
    isIn: (data) => has(data.encrypted ?? data, 'cipher_receiver'),
    members: ['encrypted', 'cipher_receiver', 'cipher_sender', 'cipher_hash'],
    advice: 'Use archon_update_credential, or encrypt a new message',
  },
  {
    kind: 'a file or image',
    isIn: ({ file }) => has(file, 'cid'),
    members: ['file', 'image'],
    advice: 'Use archon_update_asset_file or archon_update_asset_image',
  },
  {
    kind: 'a challenge',
    isIn: ({ challenge }) => has(challenge, 'credentials') || isDeepStrictEqual(challenge, {}),
    members: ['challenge'],
    advice: 'Make a new one with archon_create_challenge',
  },
  {
    kind: 'a notice',
    isIn: ({ notice }) => has(notice, 'to', 'dids'),
    members: ['notice'],
    advice: 'Send the mail, poll or ballot again',
  },
  {
    kind: 'a backup',
    isIn: ({ backup }) => typeof backup === 'string' && /^[\w.-]{100,}$/.test(backup),
    members: ['backup'],
    advice: 'Make a new backup',
  },
];

const OF_IDS: Structure[] = [
  {
    kind: 'an ID with published credentials',
    isIn: ({ manifest }) => isJsonObject(manifest) && Object.keys(manifest).some(isValidDid),
    members: ['manifest'],
    advice: 'Use archon_publish_credential or archon_unpublish_credential',
  },
  {
    kind: 'an ID with a backup',
    isIn: ({ backupStore }) => isValidDid(backupStore),
    members: ['backupStore'],
    advice: 'Use archon_backup_id',
  },
  {
    kind: 'an ID with a Nostr key',
    isIn: ({ nostr }) => has(nostr, 'npub'),
    members: ['nostr'],
    advice: 'Use archon_import_nostr or archon_remove_nostr',
  },
];

/** The structures that a DID's data holds. */
export const structuresIn = (data: JsonObject, isAsset: boolean) =>
  (isAsset ? OF_ASSETS : OF_IDS).filter(({ isIn }) => isIn(data));

/** Refuses a patch that would change or remove a member of a structure. Other members may stand beside one. */
export function checkRawEdit(data: JsonObject, isAsset: boolean, patch: JsonObject): void {
  const changes = (name: string) => name in patch && !isDeepStrictEqual(patch[name], data[name] ?? null);
  for (const { kind, members, advice } of structuresIn(data, isAsset)) {
    const member = members.find(changes);
    if (member) throw invalidParameter(`this is ${kind}, which changing "${member}" would wreck. ${advice}`);
  }
}
