export {
  acceptCredential,
  getCredential,
  listCredentials,
  publicForm,
  publishCredential,
  unpublishCredential,
  viewCredential,
} from './holder.ts';
export { bindCredential, issueCredential, listIssued, revokeCredential, updateCredential } from './issuer.ts';
export { verifyObject } from './verify.ts';
