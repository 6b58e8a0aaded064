import { randomUUID } from 'node:crypto';

/** A small vCon with a new uuid. */
export const newVcon = (members = {}) => ({
  uuid: randomUUID(),
  created_at: '2026-10-25T09:30:00Z',
  subject: 'Boiler service',
  parties: [{ name: 'Example Caller', tel: '+1-555-010-0142' }],
  dialog: [{ type: 'text', parties: [0], body: 'The pilot light is out again.' }],
  ...members,
});

export const signed = (vcon) => ({
  payload: Buffer.from(JSON.stringify(vcon)).toString('base64url'),
  signatures: [{ signature: 'c2ln' }],
});

export const encrypted = ({ uuid }) => ({ unprotected: { uuid }, recipients: [], ciphertext: 'c2VhbGVk' });
