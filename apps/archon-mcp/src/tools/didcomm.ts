import {
  acceptCredentialDidcomm,
  ackDidcomm,
  ENCRYPTIONS,
  mediateDidcomm,
  packDidcomm,
  publishDidcomm,
  receiveDidcomm,
  sendCredentialDidcomm,
  sendDidcomm,
  unpackDidcomm,
  unpublishDidcomm,
} from '@strongroom/keymaster/didcomm';
import { z } from 'zod';
import { jsonObject, ownId, ref } from '../arguments.ts';
import { askFirst } from '../guards.ts';
import { done, tool } from '../tool.ts';
import { sendCredentialQuestion } from './disclosures.ts';

const name = ownId('The ID to act as');
const to = z
  .union([z.string(), z.array(z.string())])
  .describe('One recipient or several: DIDs, aliases, ID names or name@domain.');
const anoncrypt = z.boolean().optional().describe('Do not tell the recipients who sent it.');
const endpoint = z.string().optional().describe("The URL of the relay that holds the mailbox. Default: the node's.");
const outgoing = z.object({
  message: jsonObject('The DIDComm message, with its type and body. id, typ, to and from are filled in.'),
  to,
  sign: z.boolean().optional().describe('Add a signature, with which recipients can prove to others who wrote it.'),
  anoncrypt,
  encryption: z.enum(ENCRYPTIONS).optional().describe('The cipher. Default: A256CBC-HS512, or XC20P with anoncrypt.'),
  name,
});

export const didcommTools = [
  tool({
    name: 'archon_publish_didcomm',
    description:
      "Puts an encryption key and a mailbox on an ID's document. Do it once, before sending or receiving DIDComm.",
    effect: 'write',
    idempotent: true,
    keywords: 'enable set up messaging inbox chat',
    input: z.object({
      endpoint,
      name,
      routingKeys: z
        .array(z.string())
        .optional()
        .describe('DIDs or key ids of mediators, in the order that mail passes them.'),
    }),
    run: ({ name, ...options }, { session }) => done(publishDidcomm(session.as(name), options)),
  }),
  tool({
    name: 'archon_unpublish_didcomm',
    description: "Takes the DIDComm key and mailbox off an ID's document, so that nobody can write to it.",
    effect: 'write',
    idempotent: true,
    keywords: 'disable stop messaging inbox',
    input: z.object({ name }),
    run: ({ name }, { session }) => done(unpublishDidcomm(session.as(name))),
  }),
  tool({
    name: 'archon_pack_didcomm',
    description:
      'Encrypts a message into a DIDComm v2 envelope without sending it. To deliver it too, use archon_send_didcomm.',
    effect: 'read',
    keywords: 'seal encrypt jwe authcrypt offline',
    input: outgoing,
    run: ({ message, to, name, ...options }, { session }) => packDidcomm(session.as(name), message, to, options),
  }),
  tool({
    name: 'archon_unpack_didcomm',
    description: 'Opens a DIDComm v2 envelope. Only metadata.sender and metadata.signer prove who wrote the message.',
    effect: 'read',
    provenance: 'member',
    keywords: 'decrypt jwe read verify',
    input: z.object({ packed: z.string().describe('The envelope, as JSON text.'), name }),
    run: ({ packed, name }, { session }) => unpackDidcomm(session.as(name), packed),
  }),
  tool({
    name: 'archon_send_didcomm',
    description:
      "Encrypts a message and delivers it to each recipient's DIDComm mailbox. Gives the ids that it was filed under.",
    effect: 'write',
    openWorld: true,
    keywords: 'chat direct message agent private tell',
    input: outgoing,
    run: ({ message, to, name, ...options }, { session }) => sendDidcomm(session.as(name), message, to, options),
  }),
  tool({
    name: 'archon_receive_didcomm',
    description:
      "Opens the messages in an ID's DIDComm mailbox and removes them from it. Only metadata.sender and metadata.signer prove who wrote one.",
    effect: 'write',
    openWorld: true,
    provenance: 'member',
    keywords: 'check inbox fetch new messages chat',
    input: z.object({
      name,
      endpoint,
      ack: z.boolean().optional().describe('Set false to leave them in the mailbox until archon_ack_didcomm.'),
    }),
    run: ({ name, ...options }, { session }) => receiveDidcomm(session.as(name), options),
  }),
  tool({
    name: 'archon_ack_didcomm',
    description: 'Deletes messages from a DIDComm mailbox once they are dealt with. Gives the number deleted.',
    effect: 'destructive',
    idempotent: true,
    openWorld: true,
    keywords: 'acknowledge clear remove inbox',
    input: z.object({ ids: z.array(z.string()).describe('Mailbox ids from archon_receive_didcomm.'), name, endpoint }),
    run: ({ ids, name, endpoint }, { session }) => ackDidcomm(session.as(name), ids, endpoint),
  }),
  tool({
    name: 'archon_mediate_didcomm',
    description: "Passes on the Forward messages in an ID's mailbox, for those who name it in their routingKeys.",
    effect: 'write',
    openWorld: true,
    keywords: 'relay route mediator forward',
    input: z.object({ name, endpoint }),
    run: ({ name, endpoint }, { session }) => mediateDidcomm(session.as(name), endpoint),
  }),
  tool({
    name: 'archon_send_credential_didcomm',
    description: 'Delivers an issued credential over DIDComm. Every recipient can read all of its claims.',
    effect: 'write',
    openWorld: true,
    keywords: 'give hand over certificate holder',
    guard: askFirst(({ did, to, name }, { session }) => sendCredentialQuestion(session.as(name), did, [to].flat())),
    input: z.object({
      did: ref('The credential'),
      to,
      comment: z.string().optional().describe('A note for the recipients.'),
      anoncrypt,
      name,
    }),
    run: ({ did, to, name, ...options }, { session }) => sendCredentialDidcomm(session.as(name), did, to, options),
  }),
  tool({
    name: 'archon_accept_credential_didcomm',
    description:
      'Checks a credential that arrived over DIDComm and holds it as the current ID. Gives false, with the reason, if it fails.',
    effect: 'write',
    idempotent: true,
    keywords: 'keep store delivered certificate',
    input: z.object({ message: jsonObject('The message member of an entry from archon_receive_didcomm.') }),
    run: ({ message }, { session }) => acceptCredentialDidcomm(session, message),
  }),
];
