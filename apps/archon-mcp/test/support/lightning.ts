// A fake of Drawbridge's Lightning routes. It answers as Archon's mediator (1fa4b06f) does in front of LNbits (7d98c6b),
// and was built from the source of both. Amounts inside it are millisats.
import { randomBytes } from 'node:crypto';
import { encodeInvoice } from './bolt11.ts';

const hex = (bytes) => randomBytes(bytes).toString('hex');
const feeReserve = (msats) => Math.max(2000, Math.floor(msats / 100));
/** The mediator turns every payment error of LNbits into a 502. */
const error = (message) => [502, { error: message }];

/** Adds Lightning to a front from `startDrawbridge`. Each new wallet starts with `funds` sats. */
export function fakeLightning({ routes, url, now }, { funds = 1_000_000, network = 'bc' } = {}) {
  const wallets = [];
  const invoices = new Map();
  const published = new Map();
  /** LNbits' one table of payments, newest first. `backend` is what the Lightning node behind it knows. */
  const rows = [];

  const service = {
    wallets,
    invoice,
    published,
    /** In sats. A pending payment holds its amount and the fee reserve. */
    balance: (wallet = wallets[0]) => balanceOf(wallet) / 1000,
    /** Ends a payment that is in flight. LNbits learns of it when the payment is checked. */
    finish: (paymentHash, backend) => Object.assign(rowOf(paymentHash), { backend }),
    /** How payments to other nodes go: `success`, `pending`, `failed`, or `lost` for a success reported as a failure. */
    routing: 'success',
    /** What routing costs, in sats. */
    fee: 0,
    /** Added to what a zap's recipient bills. */
    overcharge: 0,
    /** Whether the node's Tor proxy reaches a zap's recipient. */
    torIsUp: true,
    publicHost: url,
    /** The terms of the Lightning address `bob`. Herald's addresses have no `commentAllowed`. */
    offer: { minSendable: 1000, maxSendable: 100_000_000_000 },
  };

  const rowOf = (paymentHash) => rows.find((row) => row.paymentHash === paymentHash);
  const counts = ({ status, amount }) => status === 'success' || (status === 'pending' && amount < 0);
  const balanceOf = (wallet) =>
    rows
      .filter((row) => row.wallet === wallet && counts(row))
      .reduce((sum, { amount, fee }) => sum + amount - fee, wallet.funds * 1000);
  const addRow = (wallet, { paymentHash, memo }, amount, status, fee = 0) => {
    rows.unshift({ wallet, paymentHash, memo, amount, fee, status, time: now().toISOString() });
    return rows[0];
  };
  const adopt = (row) => {
    row.status = row.backend ?? row.status;
    if (row.backend === 'success') row.fee = service.fee * 1000;
  };

  /** An invoice of `wallet`, or of someone at another node. With no amount, the payer would choose it. */
  function invoice(sats, memo = '', { wallet, ...fields } = {}) {
    const bill = { sats, memo, paymentHash: hex(32), network, created: now().getTime(), ...fields };
    const paymentRequest = encodeInvoice(bill);
    invoices.set(paymentRequest, bill);
    if (wallet) addRow(wallet, bill, sats * 1000, 'pending');
    return { paymentRequest, paymentHash: bill.paymentHash };
  }

  function pay(payer, bolt11) {
    const bill = invoices.get(bolt11);
    if (!bill) return error('Bolt11 decoding failed.');
    if (!bill.sats) return error('Amountless invoices not supported.');
    const { paymentHash } = bill;
    const msats = bill.sats * 1000;
    const incoming = rows.find((row) => row.paymentHash === paymentHash && row.amount > 0);
    if (incoming?.status === 'success') return error('Internal invoice already paid.');
    if (balanceOf(payer) < msats) return error('Insufficient balance.');
    if (incoming) {
      incoming.status = 'success';
      addRow(payer, bill, -msats, 'success');
      return [200, { paymentHash }];
    }
    const reserve = feeReserve(msats);
    if (balanceOf(payer) < msats + reserve) {
      return error(`You must reserve at least (${Math.round(reserve / 1000)}  sat) to cover potential routing fees.`);
    }
    if (rowOf(paymentHash)) return payAgain(rowOf(paymentHash));

    const row = addRow(payer, bill, -msats, 'pending', reserve);
    row.backend = service.routing === 'lost' ? 'success' : service.routing;
    if (service.routing === 'lost') row.status = 'failed';
    else adopt(row);
    return row.status === 'failed' ? error('Payment failed: no route found') : [200, { paymentHash }];
  }

  /** LNbits never sends an invoice twice, but asks its backend about one that it has marked failed. */
  function payAgain(row) {
    if (row.status === 'pending') return error('Payment is still pending.');
    if (row.status === 'success') return error('Payment already paid.');
    if (row.backend === 'failed') return error('Payment is failed node, retrying is not possible.');
    if (row.backend === 'pending') return [200, { paymentHash: row.paymentHash }];
    adopt(row);
    return error('Failed payment was already paid on the fundingsource.');
  }

  const post = (route, key, handler) => {
    routes[`POST /api/v1/lightning/${route}`] = ({ body }) => {
      const wallet = wallets.find((wallet) => wallet[key] === body[key]);
      return wallet ? handler(wallet, body) : error('Wallet not found.');
    };
  };

  routes['POST /api/v1/lightning/wallet'] = ({ body: { name } }) => {
    const keys = { walletId: hex(16), adminKey: hex(16), invoiceKey: hex(16) };
    wallets.push({ ...keys, name, funds });
    return [200, keys];
  };
  post('balance', 'invoiceKey', (wallet) => [200, { balance: Math.floor(service.balance(wallet)) }]);
  post('payments', 'adminKey', (wallet) => {
    const listed = ({ paymentHash, amount, fee, memo, time, status }) => {
      const pending = status === 'pending';
      return { paymentHash, amount: amount / 1000, fee: Math.floor(fee / 1000), memo, time, pending, status };
    };
    const newest = rows.filter((row) => row.wallet === wallet).slice(0, 100);
    return [200, { payments: newest.map(listed) }];
  });
  post('invoice', 'invoiceKey', (wallet, { amount, memo }) =>
    amount > 0
      ? [200, invoice(amount, memo, { wallet })]
      : [400, { error: 'invoiceKey and positive amount are required' }],
  );
  post('pay', 'adminKey', (wallet, { bolt11 }) => pay(wallet, bolt11));
  post('payment', 'invoiceKey', (wallet, { paymentHash }) => {
    const row = rows.find((row) => row.paymentHash === paymentHash && row.wallet === wallet);
    if (!row) return error('Payment does not exist.');
    // LNbits gives no status for a payment that had already settled, and the mediator then says "pending".
    if (row.status === 'success') return [200, { paid: true, status: 'pending', preimage: hex(32), paymentHash }];
    if (row.status === 'pending') adopt(row);
    return [200, { paid: row.status === 'success', status: row.status, paymentHash }];
  });
  post('zap', 'adminKey', (wallet, { did, amount, memo }) => {
    if (did.includes('@')) return error('Lightning Address lookup failed: fetch failed');
    if (!service.torIsUp) return error('fetch failed');
    return pay(wallet, invoice(amount + service.overcharge, memo).paymentRequest);
  });
  post('publish', 'invoiceKey', (wallet, { did }) => {
    published.set(did, wallet);
    return [200, { ok: true, publicHost: service.publicHost }];
  });
  routes['DELETE /api/v1/lightning/publish/*'] = ({ last }) => {
    published.delete(last);
    return [200, { ok: true }];
  };
  routes['GET /invoice/*'] = ({ last, query }) =>
    published.has(last)
      ? [200, invoice(Number(query.amount) + service.overcharge, query.memo, { wallet: published.get(last) })]
      : [404, { error: 'DID has not published Lightning' }];

  // The front also plays the domain of a Lightning address. It enforces none of its terms, as Herald drops a comment.
  routes['GET /.well-known/lnurlp/*'] = ({ last }) =>
    last === 'bob'
      ? [200, { tag: 'payRequest', callback: `${url}/lnurl?to=bob`, ...service.offer }]
      : [200, { status: 'ERROR', reason: 'No such user' }];
  routes['GET /lnurl'] = ({ query }) => {
    const memo = service.offer.commentAllowed ? query.comment : '';
    return [200, { pr: invoice(query.amount / 1000 + service.overcharge, memo).paymentRequest, routes: [] }];
  };
  return service;
}
