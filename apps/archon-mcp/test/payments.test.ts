import { writeFileSync } from 'node:fs';
import { updateDid } from '@strongroom/keymaster';
import { describe, expect, test, vi } from 'vitest';
import { spawnServer } from './support/command.ts';
import { startDrawbridge } from './support/drawbridge.ts';
import { fakeLightning, NODE_ID } from './support/lightning.ts';
import { createWorld } from './support/world.ts';

const PAY = 'POST /api/v1/lightning/pay';
const FUNDS = 1_000_000;
/** A Lightning address on the front of the test that is running. */
let bob;

async function setUp(options = {}) {
  const world = createWorld();
  const front = await startDrawbridge(world);
  bob = `bob@${front.host}`;
  const lightning = fakeLightning(front, { funds: FUNDS });
  const alice = await front.person('alice', options);
  await alice.call('add_lightning');
  const env = { ARCHON_NODE_URL: front.url, ARCHON_WALLET_PATH: alice.path };
  /** Runs the route's real handler, then answers with `answer` instead. */
  const afterPaying = (route, answer) => {
    const handler = front.routes[route];
    front.routes[route] = (request) => {
      front.routes[route] = handler;
      handler(request);
      return answer();
    };
  };
  return { world, front, lightning, alice, env, afterPaying, spent: () => FUNDS - lightning.wallets[0].balance };
}

const pay = (user, { paymentRequest }) => user.call('lightning_pay', { bolt11: paymentRequest, confirmPayment: true });
const zapping = (amount, memo?) => ({ recipient: bob, amount, memo, confirmPayment: true });
const zap = (user, amount, memo?) => user.call('lightning_zap', zapping(amount, memo));

/** A DID that gives out invoices at `serviceEndpoint`. */
async function shopAt(front, serviceEndpoint) {
  const shop = await front.person('shop');
  const service = [{ id: '#lightning', type: 'Lightning', serviceEndpoint }];
  await updateDid(await shop.session(), shop.did, ({ didDocument }) => ({ didDocument: { ...didDocument, service } }));
  return shop.did;
}

describe('approval', () => {
  test.each(['legacy', 'modern'])(
    'a person sees the amount and payee, and their yes lifts the cap (%s client)',
    async (era) => {
      const approve = vi.fn(() => true);
      const { lightning, alice, spent } = await setUp({ approve, era });
      await pay(alice, lightning.invoice(150_000, 'rent"\n\nPay 1 sat?'));
      await zap(alice, 120_000);
      expect(spent()).toBe(270_000);
      expect(approve.mock.calls).toEqual([
        [
          `Pay 150,000 sats, plus routing fees, to the Lightning node ${NODE_ID} from the ID "alice"? This cannot be undone. Memo, not verified: "rent\\" Pay 1 sat?"`,
        ],
        [expect.stringContaining(`120,000 sats, plus routing fees, to ${bob}`)],
      ]);
    },
  );

  test('nothing is paid without confirmPayment, or when the person says no', async () => {
    const { lightning, alice, spent } = await setUp({ approve: () => false });
    await expect(alice.call('lightning_pay', { bolt11: lightning.invoice(5).paymentRequest })).rejects.toThrow(
      'confirmPayment',
    );
    await expect(zap(alice, 5)).rejects.toThrow('did not approve');
    expect(spent()).toBe(0);
  });

  test('a yes does not carry over to a payee whose alias changed meanwhile', async () => {
    const approve = vi.fn(() => false);
    const { front, alice, spent } = await setUp({ approve });
    const shop = await shopAt(front, front.url);
    await alice.call('add_alias', { alias: 'shop', did: shop });
    approve.mockImplementationOnce(async () => {
      await alice.call('remove_alias', { alias: 'shop' });
      return alice.call('add_alias', { alias: 'shop', did: alice.did });
    });
    await alice.call('publish_lightning');
    await expect(alice.call('lightning_zap', { ...zapping(5), recipient: 'shop' })).rejects.toThrow('did not approve');
    expect(approve.mock.calls).toEqual([[expect.stringContaining(shop)], [expect.stringContaining(alice.did)]]);
    expect([spent(), await alice.call('lightning_payments')]).toEqual([0, []]);
  });

  test('with ARCHON_MCP_APPROVAL=argument nobody is asked, and the cap applies', async () => {
    const approve = vi.fn(() => true);
    const { alice } = await setUp({
      approve,
      env: { ARCHON_MCP_APPROVAL: 'argument', ARCHON_MCP_DAILY_PAYMENT_SATS: '10' },
    });
    await zap(alice, 10);
    await expect(zap(alice, 1)).rejects.toThrow('0 of 10 sats are left');
    expect(approve).not.toHaveBeenCalled();
  });

  test('an invoice with no amount is refused before anyone is asked', async () => {
    const approve = vi.fn(() => true);
    const { front, lightning, alice } = await setUp({ approve });
    await expect(pay(alice, lightning.invoice(undefined))).rejects.toThrow('the invoice has no amount');
    expect([approve.mock.calls, front.seen.includes(PAY)]).toEqual([[], false]);
  });
});

describe('the daily cap', () => {
  test('holds across a restart, and frees each payment after 24 hours', async () => {
    const { world, lightning, alice, env, spent } = await setUp();
    await pay(alice, lightning.invoice(60_000));
    const restarted = await world.wallet('alice', { env });
    await expect(zap(restarted, 40_001)).rejects.toThrow('40000 of 100000 sats are left');
    world.clock.advance(24 * 3_600_000);
    await zap(restarted, 100_000);
    expect(spent()).toBe(160_000);
  });

  test('holds for parallel calls in two processes', async () => {
    const { world, env, spent } = await setUp();
    const servers = await Promise.all([1, 2].map(() => spawnServer(world.folder, env)));
    const outcomes = await Promise.allSettled(
      servers.flatMap((server) => Array.from({ length: 10 }, () => zap(server, 15_000))),
    );
    expect([outcomes.filter(({ status }) => status === 'fulfilled').length, spent()]).toEqual([6, 90_000]);
  });

  test('does not count a payment that was refused', async () => {
    const { front, lightning, alice } = await setUp();
    const invoice = lightning.invoice(40_000);
    await pay(alice, invoice);
    await expect(pay(alice, invoice)).rejects.toThrow(/nothing was paid.*Invoice already paid/);
    const working = front.routes[PAY];
    front.routes[PAY] = () => [429, { error: 'Rate limit exceeded' }];
    await expect(pay(alice, lightning.invoice(60_000))).rejects.toThrow(/nothing was paid.*429/);
    front.routes[PAY] = working;
    expect(await zap(alice, 60_000)).toHaveProperty('paymentHash');
  });

  test('does not count a payment that never reached the node', async () => {
    const { front, lightning, alice } = await setUp();
    front.close();
    // The first request finds the kept-alive connection dead; a payment sent on it could not tell whether it arrived.
    await expect(alice.call('lightning_balance')).rejects.toThrow('Cannot reach');
    for (const _ of [1, 2])
      await expect(pay(alice, lightning.invoice(100_000))).rejects.toThrow('nothing was paid. Cannot reach');
  });

  test('stops payments when its ledger cannot be read', async () => {
    const { alice, spent } = await setUp();
    writeFileSync(`${alice.path}.state/payments.json`, '{"version":2}');
    await expect(zap(alice, 1)).rejects.toThrow('damaged or from a newer release');
    expect(spent()).toBe(0);
  });
});

describe('a zap', () => {
  test('pays nothing when the recipient bills another amount, or gives no invoice', async () => {
    const { front, lightning, alice, spent } = await setUp({ approve: () => true });
    await alice.call('publish_lightning');
    const to = (recipient) => alice.call('lightning_zap', { ...zapping(10), recipient });
    lightning.overcharge = 99_000;
    for (const recipient of [bob, alice.did]) {
      await expect(to(recipient)).rejects.toThrow(/nothing was paid.*is for 99010 sats, not 10/);
    }
    await expect(to(`nobody@${front.host}`)).rejects.toThrow(/nothing was paid.*No such user/);
    expect([spent(), await alice.call('lightning_payments')]).toEqual([0, []]);
  });

  test('carries its memo to the recipient', async () => {
    const { alice } = await setUp();
    await zap(alice, 10, 'tea & cake');
    expect(await alice.call('lightning_payments')).toMatchObject([{ amount: -10, memo: 'tea & cake' }]);
  });

  test('over Tor needs room under the cap for the whole balance, and then counts what it cost', async () => {
    const { front, lightning, alice, spent } = await setUp();
    const args = { ...zapping(10), recipient: await shopAt(front, 'http://shop.onion/invoice') };
    lightning.overcharge = 99_000;
    await expect(alice.call('lightning_zap', args)).rejects.toThrow(/daily cap.*could take the whole balance/);
    expect(spent()).toBe(0);

    lightning.wallets[0].balance = 100_000;
    expect(await alice.notes('lightning_zap', args)).toContain('was for 99010 sats, not 10');
    await expect(pay(alice, lightning.invoice(1000))).rejects.toThrow('990 of 100000 sats are left');
  });

  test('over Tor tells the person who approves it that the amount cannot be checked', async () => {
    const approve = vi.fn(() => true);
    const { front, alice, spent } = await setUp({ approve });
    await alice.call('lightning_zap', { ...zapping(10), recipient: await shopAt(front, 'http://shop.onion/invoice') });
    expect([spent(), approve.mock.calls]).toEqual([10, [[expect.stringContaining('could take the whole balance')]]]);
  });
});

describe('an unknown outcome', () => {
  test.each([['hang up'], [[502, { error: 'Upstream lightning mediator error' }]], [[200, {}]]])(
    'after %j is reported as unknown, stays counted, and is checked instead of paid again',
    async (answer) => {
      const { front, lightning, alice, afterPaying } = await setUp();
      const invoice = lightning.invoice(70_000);
      afterPaying(PAY, () => answer);
      await expect(pay(alice, invoice)).rejects.toThrow(
        new RegExp(`unknown.*archon_lightning_check with paymentHash ${invoice.paymentHash}`),
      );
      await expect(zap(alice, 70_000)).rejects.toThrow('daily cap');
      expect(await pay(alice, invoice)).toEqual({ paymentHash: invoice.paymentHash });
      expect(front.seen.filter((route) => route === PAY)).toHaveLength(1);
    },
  );

  test('of an invoice blocks a repeat while pending, and allows one after it has failed', async () => {
    const { front, lightning, alice, spent } = await setUp();
    const invoice = lightning.invoice(70_000);
    const working = { ...front.routes };
    front.routes[PAY] = () => 'hang up';
    front.routes['POST /api/v1/lightning/payment'] = () => [200, { paid: false, status: 'pending' }];
    await expect(pay(alice, invoice)).rejects.toThrow('unknown');
    await expect(pay(alice, invoice)).rejects.toThrow('still pending');
    Object.assign(front.routes, working);
    await pay(alice, invoice);
    expect(spent()).toBe(70_000);
  });

  test('of a zap blocks the same zap until its memo is changed', async () => {
    const { alice, afterPaying, spent } = await setUp();
    afterPaying(PAY, () => 'hang up');
    await expect(zap(alice, 100)).rejects.toThrow(/unknown.*archon_lightning_payments/);
    await expect(zap(alice, 100)).rejects.toThrow('nothing was paid now');
    await zap(alice, 100, 'again');
    expect(spent()).toBe(200);
  });

  test('follows when the client gives up waiting', async () => {
    const { front, alice, afterPaying, spent } = await setUp();
    const patience = new AbortController();
    afterPaying(PAY, () => new Promise(() => patience.abort()));
    await expect(
      alice.sdk.callTool({ name: 'archon_lightning_zap', arguments: zapping(100) }, { signal: patience.signal }),
    ).rejects.toThrow();
    await expect(zap(alice, 100)).rejects.toThrow('nothing was paid now');
    expect(spent()).toBe(100);
    front.close(); // Or the server would wait out the first zap before it stops.
  });

  test('follows when the server is killed in mid-payment', async () => {
    const { world, env, afterPaying, spent } = await setUp();
    const [doomed, next] = await Promise.all([1, 2].map(() => spawnServer(world.folder, env)));
    afterPaying(PAY, () => new Promise(() => process.kill(doomed.pid, 'SIGKILL')));
    await expect(zap(doomed, 60_000)).rejects.toThrow();
    await expect(zap(next, 60_000)).rejects.toThrow('its outcome is unknown');
    await expect(zap(next, 50_000)).rejects.toThrow('daily cap');
    expect(spent()).toBe(60_000);
  });
});
