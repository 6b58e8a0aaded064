export { checkWallet, fixWallet } from './repair.ts';
export { changePassphrase, createWallet, importWallet, newWallet, restoreWallet } from './replace.ts';
export { decryptedForm, storedForm, withoutSecrets } from './views.ts';
