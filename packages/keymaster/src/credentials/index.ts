export {
  acceptCredential,
  getCredential,
  listCredentials,
  publishCredential,
  unpublishCredential,
  viewCredential,
} from './holder.ts';
export { bindCredential, issueCredential, listIssued, revokeCredential, updateCredential } from './issuer.ts';
