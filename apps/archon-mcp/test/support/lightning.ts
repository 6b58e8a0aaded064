// A fake of the Lightning routes of Drawbridge: accounts and balances in memory, and real BOLT 11 invoices.
import { randomBytes } from 'node:crypto';
import { bech32 } from '@scure/base';
import { sha256 } from '@strongroom/did-cid';
import { pointFromScalar, signRecoverable } from 'tiny-secp256k1';

const NODE_KEY = sha256('the node of the fake Lightning service');
export const NODE_ID = Buffer.from(pointFromScalar(NODE_KEY, true)).toString('hex');

const hex = (bytes) => randomBytes(bytes).toString('hex');
const toWords = (value, count) =>
  Array.from({ length: count }, (_, index) => Math.floor(value / 32 ** (count - 1 - index)) % 32);
const field = (tag, bytes) => [tag, ...toWords(bech32.toWords(bytes).length, 2), ...bech32.toWords(bytes)];

function encodeInvoice(sats, memo, paymentHash) {
  const prefix = `lnbc${sats ? `${sats * 10}n` : ''}`;
  const words = [
    ...toWords(1_900_000_000, 7),
    ...field(1, Buffer.from(paymentHash, 'hex')),
    ...field(13, Buffer.from(memo)),
  ];
  const bits = words.map((word) => word.toString(2).padStart(5, '0')).join('');
  const bytes = bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2));
  const { signature, recoveryId } = signRecoverable(sha256(Buffer.from([...Buffer.from(prefix), ...bytes])), NODE_KEY);
  return bech32.encode(prefix, [...words, ...bech32.toWords(Uint8Array.of(...signature, recoveryId))], false);
}

/** Adds Lightning to a front from `startDrawbridge`. Each new wallet starts with `funds` sats. */
export function fakeLightning({ routes, url }, { funds = 1_000_000 } = {}) {
  const wallets = [];
  const invoices = new Map();
  const published = new Map();

  /** An invoice of `wallet`, or of someone elsewhere. With no amount, the payer would choose it. */
  function invoice(sats, memo = '', wallet = undefined) {
    const paymentHash = hex(32);
    const paymentRequest = encodeInvoice(sats, memo, paymentHash);
    invoices.set(paymentRequest, { sats, memo, paymentHash, wallet });
    return { paymentRequest, paymentHash };
  }

  function pay(payer, bolt11) {
    const bill = invoices.get(bolt11);
    if (!bill || bill.paid) return [400, { error: bill ? 'Invoice already paid' : 'Bolt11 decoding failed' }];
    const { sats, memo, paymentHash, wallet } = bill;
    if (sats > payer.balance) return [400, { error: 'Insufficient balance' }];
    bill.paid = true;
    for (const [party, amount] of [
      [payer, -sats],
      [wallet, sats],
    ].filter(([party]) => party)) {
      party.balance += amount;
      party.payments.unshift({
        paymentHash,
        amount,
        fee: 0,
        memo,
        time: new Date().toISOString(),
        pending: false,
        status: 'success',
      });
    }
    return [200, { paymentHash }];
  }

  const post = (route, key, handler) => {
    routes[`POST /api/v1/lightning/${route}`] = ({ body }) => {
      if (!body[key]) return [400, { error: `${key} is required` }];
      const wallet = wallets.find((wallet) => wallet[key] === body[key]);
      return wallet ? handler(wallet, body) : [502, { error: 'Wallet not found' }];
    };
  };
  const service = { wallets, invoice, published, /** Added to what a zap's recipient bills. */ overcharge: 0 };

  routes['POST /api/v1/lightning/wallet'] = ({ body: { name } }) => {
    const keys = { walletId: hex(16), adminKey: hex(16), invoiceKey: hex(16) };
    wallets.push({ ...keys, name, balance: funds, payments: [] });
    return [200, keys];
  };
  post('balance', 'invoiceKey', ({ balance }) => [200, { balance }]);
  post('payments', 'adminKey', ({ payments }) => [200, { payments: payments.slice(0, 100) }]);
  post('invoice', 'invoiceKey', (wallet, { amount, memo }) =>
    amount > 0 ? [200, invoice(amount, memo, wallet)] : [400, { error: 'invoiceKey and positive amount are required' }],
  );
  post('pay', 'adminKey', (wallet, { bolt11 }) => pay(wallet, bolt11));
  post('payment', 'invoiceKey', (wallet, { paymentHash }) => {
    const paid = wallet.payments.some((payment) => payment.paymentHash === paymentHash);
    const awaited = [...invoices.values()].some((bill) => bill.paymentHash === paymentHash && bill.wallet === wallet);
    return [200, { paid, status: paid ? 'success' : awaited ? 'pending' : 'failed', paymentHash }];
  });
  post('publish', 'invoiceKey', (wallet, { did }) => {
    published.set(did, wallet);
    return [200, { ok: true, publicHost: url }];
  });
  routes['DELETE /api/v1/lightning/publish/*'] = ({ last }) => {
    published.delete(last);
    return [200, { ok: true }];
  };
  routes['GET /invoice/*'] = ({ last, query }) =>
    published.has(last)
      ? [200, invoice(Number(query.amount) + service.overcharge, query.memo, published.get(last))]
      : [404, { error: 'DID has not published Lightning' }];
  // The front also plays the domain of a Lightning address.
  routes['GET /.well-known/lnurlp/*'] = ({ last }) =>
    last === 'bob' ? [200, { callback: `${url}/lnurl?to=bob` }] : [200, { status: 'ERROR', reason: 'No such user' }];
  routes['GET /lnurl'] = ({ query }) => [
    200,
    { pr: invoice(query.amount / 1000 + service.overcharge, query.comment).paymentRequest },
  ];
  post('zap', 'adminKey', (wallet, { amount, memo }) =>
    pay(wallet, invoice(amount + service.overcharge, memo).paymentRequest),
  );
  return service;
}
