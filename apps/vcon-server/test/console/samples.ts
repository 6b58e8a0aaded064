import { newVcon } from '../support/vcons.ts';

/** Silence, as 8-bit PCM at 8 kHz. */
function wav(seconds) {
  const samples = Buffer.alloc(8000 * seconds, 128);
  const head = Buffer.from(
    'RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data....',
    'latin1',
  );
  head.writeUInt32LE(36 + samples.length, 4);
  head.writeUInt32LE(samples.length, 40);
  return Buffer.concat([head, samples]);
}

/** Each part has a word that stands in no other, so a test can tell which of them reached the browser. */
export const SECRETS = {
  subject: 'Boiler',
  parties: 'Example Caller',
  dialog: 'pilot light',
  analysis: 'thermocouple',
  links: 'invoice.pdf',
};

export const newCall = (members = {}) =>
  newVcon({
    subject: 'Boiler service',
    parties: [
      { name: 'Example Caller', tel: '+1-555-010-0142', role: 'customer' },
      { name: 'Example Agent', mailto: 'desk@heating.example', role: 'agent' },
    ],
    dialog: [
      {
        type: 'recording',
        start: '2026-10-25T09:30:00Z',
        duration: 30,
        parties: [0, 1],
        mediatype: 'audio/x-wav',
        encoding: 'base64url',
        body: wav(30).toString('base64url'),
      },
    ],
    analysis: [
      { type: 'summary', dialog: 0, body: 'An engineer will fit a new thermocouple.' },
      {
        type: 'transcript',
        dialog: 0,
        body: [
          { speaker: 'Example Caller', start: 0, text: 'The pilot light is out again.' },
          { speaker: 'Example Agent', start: 20, text: 'We can come on Tuesday.' },
        ],
      },
    ],
    attachments: [
      { purpose: 'tags', body: ['queue:repairs'] },
      { purpose: 'invoice', url: 'https://files.example/invoice.pdf' },
    ],
    ...members,
  });
