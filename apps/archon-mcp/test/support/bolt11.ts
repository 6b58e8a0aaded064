// Writes real BOLT 11 invoices, signed by one node.
import { bech32 } from '@scure/base';
import { sha256 } from '@strongroom/did-cid';
import { pointFromScalar, signRecoverable } from 'tiny-secp256k1';

const NODE_KEY = sha256('the node of the fake Lightning service');
export const NODE_ID = Buffer.from(pointFromScalar(NODE_KEY, true)).toString('hex');

const toWords = (value, count) =>
  Array.from({ length: count }, (_, index) => Math.floor(value / 32 ** (count - 1 - index)) % 32);
const field = (tag, words) => [tag, ...toWords(words.length, 2), ...words];

export function encodeInvoice({ sats, memo, paymentHash, network, created, expiry }) {
  const prefix = `ln${network}${sats ? `${sats * 10}n` : ''}`;
  const words = [
    ...toWords(Math.floor(created / 1000), 7),
    ...field(1, bech32.toWords(Buffer.from(paymentHash, 'hex'))),
    ...field(13, bech32.toWords(Buffer.from(memo))),
    ...(expiry ? field(6, toWords(expiry, 5)) : []),
  ];
  const bits = words.map((word) => word.toString(2).padStart(5, '0')).join('');
  const bytes = bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2));
  const { signature, recoveryId } = signRecoverable(sha256(Buffer.from([...Buffer.from(prefix), ...bytes])), NODE_KEY);
  return bech32.encode(prefix, [...words, ...bech32.toWords(Uint8Array.of(...signature, recoveryId))], false);
}
