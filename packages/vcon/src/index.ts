export { absentTags } from './absent-tags.ts';
export { applyChanges, type Changes, checkReferences, growsPast, type SizeLimits } from './append.ts';
export { type CheckedVcon, type CheckOptions, checkDelivery, checkVcon, notGzip } from './check.ts';
export type { Conversation } from './conversation/model.ts';
export { readConversation } from './conversation/read.ts';
export { describeParty, renderConversation } from './conversation/render.ts';
export { isTooLarge, VconError, type VconFault } from './errors.ts';
export { InflationBudget, inflate, inflateStream, isGzip } from './gzip.ts';
export { decodeText, isObject, type Json, type JsonObject, parseObject } from './json.ts';
export { DIALOG_TYPES, type MaskedView, maskedView } from './masked.ts';
export { decodeBase64, decodeUnbroken } from './media/base64.ts';
export { type ByteSource, concatenated, loadedSource, piecesOf, streamedSource } from './media/byte-source.ts';
export {
  decodedMedia,
  digestOfLayout,
  inflatedSizeOf,
  type Layout,
  LayoutReader,
  type Media,
  mapBlobs,
  parsedSizeOf,
  withoutCopies,
} from './media/layout.ts';
export { Lookahead } from './media/lookahead.ts';
export { type BlobWriter, splitVcon } from './media/split.ts';
export { STAND_IN_LENGTH, standInAt } from './media/stand-in.ts';
export { lacksMedia, withoutMedia } from './media/without-media.ts';
export { type OpenedVcon, openVcon, type VconForm, type VconInput, vconText } from './open.ts';
export { type Parts, partsOf, recordingOf } from './parts.ts';
export { appendedIn, entriesAt, type Step } from './revision/carry-over.ts';
export { isSameConversation } from './revision/identity.ts';
export { type Outline, outlineOf } from './revision/outline.ts';
export { gapFor, type Match, matchConversation } from './search/match.ts';
export { type Criteria, parseQuery, type Query, QueryError } from './search/query.ts';
export type { Gap } from './search/searchable.ts';
export { conversationTerms, queryTerms, TERMS_FORMAT } from './search/terms.ts';
export { type SignatureCheck, verifySignatures } from './signatures.ts';
export { JSON_LIST, sniffFormat, ZIP } from './sniff.ts';
export { parseRfc3339 } from './time.ts';
export { parseUuid } from './uuid.ts';
