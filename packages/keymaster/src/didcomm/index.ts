export { ENCRYPTIONS } from './ciphers.ts';
export { acceptCredentialDidcomm, sendCredentialDidcomm } from './credentials.ts';
export { ackDidcomm, mediateDidcomm, receiveDidcomm } from './mailbox.ts';
export { packDidcomm, unpackDidcomm } from './messages.ts';
export { publishDidcomm, unpublishDidcomm } from './publish.ts';
export { sendDidcomm } from './send.ts';
