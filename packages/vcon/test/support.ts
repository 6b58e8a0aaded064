import { checkVcon, openVcon, readConversation, VconError } from '../src/index.ts';

export const UUID = '01a07da8-c2bb-83e5-b9a2-279e0d16bc46';

export const bytesOf = (value) =>
  Buffer.isBuffer(value) ? value : Buffer.from(typeof value === 'string' ? value : JSON.stringify(value));

export const signed = (inner, signature = {}) => ({
  payload: bytesOf(inner).toString('base64url'),
  signatures: [{ signature: 'c2ln', ...signature }],
});

export const check = (value, options = {}) =>
  checkVcon(bytesOf(value), { maxInflatedBytes: 2 ** 20, supportedCritical: [], ...options });

/** The code of the refusal, or 'accepted'. */
export function verdict(value, options = {}) {
  try {
    check(value, options);
    return 'accepted';
  } catch (error) {
    if (error instanceof VconError) return error.code;
    throw error;
  }
}

export const conversationOf = (value) => readConversation(openVcon(bytesOf(value)));
