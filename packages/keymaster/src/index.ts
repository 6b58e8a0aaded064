export { download, upload } from './core/blobs.ts';
export { type AssetOptions, checkAssetOptions, createAsset, createEphemeralAsset } from './core/create.ts';
export { annotate, assetDataOf, isAgent, isAsset, resolveVersion } from './core/documents.ts';
export { decryptionKeys, encryptionKeyOf, publicKeyOf, signingKey } from './core/keys.ts';
export { mediaTypeOf } from './core/media-type.ts';
export { isRemoteName, MAX_NAME_LENGTH, setAlias, validName, withDid } from './core/names.ts';
export { checkProof, signObject, verifyObject } from './core/proofs.ts';
export type { Session } from './core/session.ts';
export { dataOf, mergeData, revokeDid, updateDid } from './core/update.ts';
export { isJwe, randomKeyPair, randomSalt, seal, unseal } from './crypto/cipher.ts';
export { concatKdf } from './crypto/kdf.ts';
export type { KeyPair } from './crypto/keyring.ts';
export {
  invalidDid,
  invalidParameter,
  keymasterError,
  messageOf,
  NetworkError,
  unlessRefused,
  WalletError,
} from './errors.ts';
export { dictionary, type JsonObject, parseJson } from './json.ts';
export { Keymaster, type KeymasterOptions } from './keymaster.ts';
export type { HttpReply } from './net/http.ts';
export type { WalletType } from './store/backends.ts';
export type { IdInfo, LightningKeys, WalletData } from './store/forms.ts';
