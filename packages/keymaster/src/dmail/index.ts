export { addDmailAttachment, createDmail, removeDmailAttachment, sendDmail, updateDmail } from './compose.ts';
export {
  fileDmail,
  filedDmail,
  getDmail,
  importDmail,
  listDmailAttachments,
  readDmails,
  removeDmail,
} from './mailbox.ts';
