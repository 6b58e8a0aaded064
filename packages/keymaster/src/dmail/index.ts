export {
  addDmailAttachment,
  createDmail,
  newlyShared,
  removeDmailAttachment,
  sendDmail,
  updateDmail,
} from './compose.ts';
export {
  fileDmail,
  filedDmail,
  getDmail,
  getDmailAttachment,
  importDmail,
  listDmailAttachments,
  readDmails,
  removeDmail,
} from './mailbox.ts';
export type { Message } from './message.ts';
