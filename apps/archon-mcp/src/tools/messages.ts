import { isUtf8 } from 'node:buffer';
import { invalidParameter } from '@strongroom/keymaster';
import { decryptJson, decryptMessage, encryptMessage } from '@strongroom/keymaster/messages';
import { z } from 'zod';
import { ref } from '../arguments.ts';
import { reveal } from '../guards.ts';
import { decodeInline, inline } from '../inline.ts';
import { tool } from '../tool.ts';

const receiver = ref('Who may read it');
const encrypted = z.object({ did: ref('The encrypted message') });
const SHOWS_PLAINTEXT = 'Agrees to show the decrypted content in this conversation.';

export const messageTools = [
  tool({
    name: 'archon_encrypt_message',
    description:
      'Stores text, up to about 23 KB, so that only one receiver and the current ID can read it, and gives its DID. ' +
      'The receiver is not told; for mail that arrives in an inbox, use archon_create_dmail.',
    effect: 'write',
    keywords: 'secret private confidential note cipher seal',
    input: z.object({ message: z.string().describe('The text to encrypt.'), did: receiver }),
    run: ({ message, did }, { session }) => encryptMessage(session, message, did),
  }),
  tool({
    name: 'archon_encrypt_file',
    description:
      'Encrypts a UTF-8 text file, up to about 23 KB, for one receiver and gives its DID. ' +
      'For binary or larger files, use a vault.',
    effect: 'write',
    keywords: 'secret private confidential document json cipher seal',
    input: z.object({ file: inline('The text file.'), did: receiver }),
    run({ file, did }, { session }) {
      const { bytes } = decodeInline(file);
      if (!isUtf8(bytes)) {
        throw invalidParameter(
          'the file is not UTF-8 text. Store it with archon_add_vault_item, which takes any bytes',
        );
      }
      return encryptMessage(session, bytes.toString(), did);
    },
  }),
  tool({
    name: 'archon_decrypt_did',
    description: 'Gives the text of an encrypted message that the current ID sent or received.',
    effect: 'read',
    keywords: 'open read unlock decipher secret plaintext',
    guard: reveal(SHOWS_PLAINTEXT),
    provenance: 'block',
    input: encrypted,
    run: ({ did }, { session }) => decryptMessage(session, did),
  }),
  tool({
    name: 'archon_decrypt_json',
    description: 'Decrypts a message whose text is JSON, and gives the parsed value.',
    effect: 'read',
    keywords: 'open read unlock decipher secret object data',
    guard: reveal(SHOWS_PLAINTEXT),
    provenance: 'block',
    input: encrypted,
    run: ({ did }, { session }) => decryptJson(session, did),
  }),
];
