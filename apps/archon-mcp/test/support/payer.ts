// An ID with a funded Lightning wallet, for the tests of payments.
import { updateDid } from '@strongroom/keymaster';
import { startDrawbridge } from './drawbridge.ts';
import { fakeLightning } from './lightning.ts';
import { createWorld } from './world.ts';

export const PAY = 'POST /api/v1/lightning/pay';
const HISTORY = 'POST /api/v1/lightning/payments';

export const pay = (user, { paymentRequest }) =>
  user.call('lightning_pay', { bolt11: paymentRequest, confirmPayment: true });

export async function setUp({ network, ...options } = {}) {
  const world = createWorld();
  const front = await startDrawbridge(world);
  const lightning = fakeLightning(front, { network });
  const alice = await front.person('alice', options);
  await alice.call('add_lightning');
  /** A Lightning address. */
  const bob = `bob@${front.host}`;
  const zapping = (amount, memo?) => ({ recipient: bob, amount, memo, confirmPayment: true });
  return {
    world,
    front,
    lightning,
    alice,
    bob,
    zapping,
    env: { ARCHON_NODE_URL: front.url, ARCHON_WALLET_PATH: alice.path },
    zap: (amount, memo?, user = alice) => user.call('lightning_zap', zapping(amount, memo)),
    spent: () => lightning.wallets[0].funds - lightning.balance(),
    /** How many invoices the node was asked to pay. */
    sent: () => front.seen.filter((route) => route === PAY).length,
    /** What is left of the cap, as a payment that is too large for it is told. */
    left: () => pay(alice, lightning.invoice(999_999)).catch(({ message }) => Number(/(\d+) of/.exec(message)[1])),
    /** The node carries out the next request to `route`, and then answers neither it nor look-ups. Gives the remedy. */
    outage(route) {
      const history = front.routes[HISTORY];
      front.loseAnswer(route, () => {
        front.routes[HISTORY] = () => 'hang up';
        return 'hang up';
      });
      return () => Object.assign(front.routes, { [HISTORY]: history });
    },
  };
}

/** A DID that gives out invoices at `serviceEndpoint`. */
export async function shopAt(front, serviceEndpoint) {
  const shop = await front.person('shop');
  const service = [{ id: '#lightning', type: 'Lightning', serviceEndpoint }];
  await updateDid(await shop.session(), shop.did, ({ didDocument }) => ({ didDocument: { ...didDocument, service } }));
  return shop.did;
}
