export { type CheckedVcon, type CheckOptions, checkVcon } from './check.ts';
export { VconError, type VconFault } from './errors.ts';
export { inflate, isGzip } from './gzip.ts';
export { isObject, type Json, type JsonObject } from './json.ts';
export { type MaskedView, maskedView } from './masked.ts';
export { type OpenedVcon, openVcon, type VconForm, vconText } from './open.ts';
export { parseRfc3339 } from './time.ts';
export { parseUuid } from './uuid.ts';
