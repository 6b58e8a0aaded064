import { readFileSync, writeFileSync } from 'node:fs';
import { hashJson } from '@strongroom/did-cid';
import { describe, expect, test, vi } from 'vitest';
import { NODE_ID } from './support/bolt11.ts';
import { spawnServer } from './support/command.ts';
import { PAY, pay, setUp, shopAt } from './support/payer.ts';

const MINUTE = 60_000;

describe('approval', () => {
  test.each(['legacy', 'modern'])(
    'a person sees the amount and payee, and their yes lifts the cap (%s client)',
    async (era) => {
      const approve = vi.fn(() => true);
      const { lightning, alice, bob, zap, spent } = await setUp({ approve, era });
      await pay(alice, lightning.invoice(150_000, 'rent"\n\nPay 1 sat?'));
      await zap(120_000);
      expect(spent()).toBe(270_000);
      expect(approve.mock.calls).toEqual([
        [
          `Pay 150,000 sats, plus up to 1,500 in routing fees, to the Lightning node ${NODE_ID} from the ID "alice"? This cannot be undone. Memo, not verified: "rent\\"\\n\\nPay 1 sat?"`,
        ],
        [expect.stringContaining(`120,000 sats, plus up to 1,200 in routing fees, to ${bob}`)],
      ]);
    },
  );

  test('a pending invoice, about which nobody is asked, is not sent again if it fails during the call', async () => {
    const approve = vi.fn(() => true);
    const { front, lightning, alice, sent } = await setUp({ approve });
    const invoice = lightning.invoice(10);
    lightning.routing = 'pending';
    await pay(alice, invoice);
    const check = front.routes['POST /api/v1/lightning/payment'];
    front.routes['POST /api/v1/lightning/payment'] = (request) => {
      const answer = check(request);
      lightning.finish(invoice.paymentHash, 'failed');
      return answer;
    };
    expect(await pay(alice, invoice)).toMatchObject({ status: 'pending' });
    expect([sent(), approve.mock.calls.length]).toEqual([1, 1]);
  });

  test('a person is asked before the keys to any funds are forgotten', async () => {
    const approve = vi.fn(() => false);
    const { lightning, alice } = await setUp({ approve });
    await expect(alice.call('remove_lightning', { confirm: true })).rejects.toThrow('did not approve');
    lightning.wallets[0].funds = 0;
    expect(await alice.call('remove_lightning', { confirm: true })).toBe(true);
    expect(approve.mock.calls).toEqual([[expect.stringContaining('still holds 1000000 sats')]]);
  });

  test('nothing is paid without confirmPayment, or when the person says no', async () => {
    const { lightning, alice, zap, spent } = await setUp({ approve: () => false });
    await expect(alice.call('lightning_pay', { bolt11: lightning.invoice(5).paymentRequest })).rejects.toThrow(
      'confirmPayment',
    );
    await expect(zap(5)).rejects.toThrow('did not approve');
    expect(spent()).toBe(0);
  });

  test('a yes does not carry over to a payee whose alias changed meanwhile', async () => {
    const approve = vi.fn(() => false);
    const { front, alice, zapping, spent } = await setUp({ approve });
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
    const { zap } = await setUp({
      approve,
      env: { ARCHON_MCP_APPROVAL: 'argument', ARCHON_MCP_DAILY_PAYMENT_SATS: '10' },
    });
    await zap(8);
    await expect(zap(1)).rejects.toThrow('1 of 10 sats are left');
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
    const { world, lightning, alice, env, zap, spent } = await setUp();
    await pay(alice, lightning.invoice(60_000));
    const restarted = await world.wallet('alice', { env });
    await expect(zap(40_000, undefined, restarted)).rejects.toThrow('39999 of 100000 sats are left');
    world.clock.advance(24 * 60 * MINUTE);
    await zap(99_000, undefined, restarted);
    expect(spent()).toBe(159_000);
  });

  test('holds for parallel calls in two processes', async () => {
    const { world, env, zap, spent } = await setUp();
    const servers = await Promise.all([1, 2].map(() => spawnServer(world.folder, env)));
    const outcomes = await Promise.allSettled(
      servers.flatMap((server) => Array.from({ length: 10 }, () => zap(15_000, undefined, server))),
    );
    expect([outcomes.filter(({ status }) => status === 'fulfilled').length, spent()]).toEqual([6, 90_000]);
  });

  test.each([
    [2, 30],
    [0.9, 26.6],
  ])('includes routing fees of %d sats', async (fee, total) => {
    const { lightning, zap, spent } = await setUp({ env: { ARCHON_MCP_DAILY_PAYMENT_SATS: '30' } });
    lightning.fee = fee;
    for (let count = 0; count < 16; count++) await zap(1).catch((error) => expect(error.message).toMatch('daily cap'));
    expect(spent()).toBeCloseTo(total);
  });

  test('stops payments when its ledger cannot be read', async () => {
    const { alice, zap, spent } = await setUp();
    writeFileSync(`${alice.path}.state/payments.json`, '{"version":3,"entries":[]}');
    await expect(zap(1)).rejects.toThrow('damaged or from a newer release');
    expect(spent()).toBe(0);
  });

  test('carries on from a ledger of format 1', async () => {
    const { lightning, alice, bob, zap, left } = await setUp();
    const invoice = lightning.invoice(5000);
    const path = `${alice.path}.state/payments.json`;
    const fixture = readFileSync(new URL('fixtures/payments-v1.json', import.meta.url), 'utf8');
    const ours = { ZAP: hashJson([alice.did, bob, 300, '']), INVOICE: hashJson([alice.did, invoice.paymentHash]) };
    writeFileSync(
      path,
      fixture.replace(/ZAP|INVOICE/g, (name) => ours[name]),
    );

    expect(await left()).toBe(100_000 - 20_000 - 300 - 5000);
    await expect(zap(300)).rejects.toThrow('its outcome is unknown');
    await pay(alice, invoice);
    expect(await left()).toBe(100_000 - 20_000 - 300 - 5001);
    const { version, entries } = JSON.parse(readFileSync(path));
    expect([version, entries.map(({ sats }) => sats)]).toEqual([2, [20_000, 500_000, 300, 5001]]);
  });
});

describe('a payment', () => {
  test('that has settled is reported with its fee', async () => {
    const { lightning, alice, left } = await setUp();
    lightning.fee = 7;
    const { paymentHash, ...invoice } = lightning.invoice(1000);
    expect(await pay(alice, invoice)).toEqual({ paymentHash, paid: true, status: 'success', amount: 1000, fee: 7 });
    expect(await left()).toBe(100_000 - 1008);
  });

  test.each([
    ['success', 49_999],
    ['failed', 100_000],
  ])('in flight is pending, and is not sent again, until it ends as %s', async (status, remaining) => {
    const { lightning, alice, left, sent } = await setUp();
    lightning.routing = 'pending';
    const invoice = lightning.invoice(50_000);
    const { paymentHash } = invoice;
    for (const _ of [1, 2]) {
      expect(await pay(alice, invoice)).toEqual({ paymentHash, paid: false, status: 'pending', amount: 50_000 });
    }
    expect([sent(), await left()]).toEqual([1, 49_500]);

    lightning.finish(paymentHash, status);
    expect(await alice.call('lightning_payments')).toMatchObject([{ status }]);
    expect(await alice.call('lightning_check', { paymentHash })).toMatchObject({ paid: status === 'success', status });
    expect(await left()).toBe(remaining);
  });

  test('that was accepted but cannot be looked up is not called paid', async () => {
    const { front, zap } = await setUp();
    front.routes['POST /api/v1/lightning/payments'] = () => 'hang up';
    expect(await zap(10)).toMatchObject({ paid: false, status: 'pending' });
  });

  test("of one ID that fails later frees the cap for the wallet's other IDs", async () => {
    const { lightning, alice, zap, left } = await setUp();
    lightning.routing = 'pending';
    lightning.finish((await zap(90_000)).paymentHash, 'failed');
    await alice.call('create_id', { name: 'work' });
    await alice.call('add_lightning');
    expect(await left()).toBe(100_000);
  });

  test('that failed says so, costs nothing, and needs a new invoice', async () => {
    const { lightning, alice, left } = await setUp();
    lightning.routing = 'failed';
    const invoice = lightning.invoice(70_000);
    await expect(pay(alice, invoice)).rejects.toThrow(/failed, and took nothing.*stranger's text.*no route found/);
    await expect(pay(alice, invoice)).rejects.toThrow(/nothing was paid.*Ask the payee for a new invoice/);
    expect(await left()).toBe(100_000);
  });

  test('that the node wrongly marked failed counts once the node corrects itself', async () => {
    const { lightning, alice, left, spent } = await setUp();
    lightning.routing = 'lost';
    const invoice = lightning.invoice(70_000);
    await expect(pay(alice, invoice)).rejects.toThrow('Check with the payee that it did not arrive');
    expect(await pay(alice, invoice)).toMatchObject({ paid: true });
    expect([spent(), await left()]).toEqual([70_000, 29_999]);
  });
});

describe('a refusal', () => {
  test.each([
    [100, 'Insufficient balance'],
    [60_000, 'You must reserve'],
  ])('for a balance of %d costs nothing of the cap, and the invoice can be paid later', async (funds, cause) => {
    const { lightning, alice, left } = await setUp();
    const invoice = lightning.invoice(60_000);
    lightning.wallets[0].funds = funds;
    await expect(pay(alice, invoice)).rejects.toThrow(new RegExp(`nothing was paid.*Fund the wallet.*${cause}`));
    expect(await left()).toBe(100_000);
    lightning.wallets[0].funds = 70_000;
    expect(await pay(alice, invoice)).toMatchObject({ paid: true });
  });

  test('by a rate limit, or of an invoice that another wallet paid, costs nothing', async () => {
    const { front, lightning, alice, left } = await setUp();
    const invoice = lightning.invoice(40_000);
    const carol = await front.person('carol');
    await carol.call('add_lightning');
    await pay(carol, invoice);
    await expect(pay(alice, invoice)).rejects.toThrow(/nothing was paid.*already sent this payment/);
    front.routes[PAY] = () => [429, { error: 'Rate limit exceeded' }];
    await expect(pay(alice, lightning.invoice(60_000))).rejects.toThrow(/nothing was paid.*429/);
    expect(await left()).toBe(100_000);
  });

  test('by a node that cannot be reached says that nothing was paid', async () => {
    const { front, lightning, alice } = await setUp();
    front.close();
    await expect(pay(alice, lightning.invoice(100))).rejects.toThrow('nothing was paid. Cannot reach');
  });
});

describe('an invoice', () => {
  test('that is paid is neither asked about nor sent again, even when expired and out of the history', async () => {
    const approve = vi.fn(() => true);
    const { world, lightning, alice, sent } = await setUp({ approve });
    const { paymentRequest: bolt11, paymentHash } = lightning.invoice(40_000);
    await pay(alice, { paymentRequest: bolt11 });
    world.clock.advance(25 * 60 * MINUTE);
    for (let count = 0; count < 100; count++) lightning.invoice(1, '', { wallet: lightning.wallets[0] });
    const { structuredContent } = await alice.result('lightning_pay', { bolt11, confirmPayment: true });
    expect(structuredContent).toMatchObject({ paymentHash, paid: true, notes: [expect.stringMatching('Nothing was')] });
    expect([sent(), approve.mock.calls.length]).toEqual([1, 1]);
    expect(await pay(alice, lightning.invoice(5))).toMatchObject({ paid: true });
  });

  test('sent by several calls at once counts once', async () => {
    const { lightning, alice, left, spent } = await setUp();
    const invoice = lightning.invoice(60_000);
    const outcomes = await Promise.allSettled([1, 2, 3].map(() => pay(alice, invoice)));
    for (const { reason } of outcomes) expect(reason?.message ?? 'already sent').toContain('already sent');
    expect([spent(), await left()]).toEqual([60_000, 39_999]);
  });

  test("of the payer's own is not taken for a payment in flight", async () => {
    const { alice } = await setUp();
    const invoice = await alice.call('lightning_invoice', { amount: 5, memo: '' });
    expect(await pay(alice, invoice)).toMatchObject({ paid: true, amount: 5 });
  });

  test.each([
    [{ expiry: 60 }, 1, 'expired at 2030-01-01T00:01'],
    [{}, 60, 'expired at 2030-01-01T01:00'],
    [{ network: 'tb' }, 0, "Bitcoin's testnet, and the node is on mainnet"],
    [{ network: 'bcrt' }, 0, "Bitcoin's regtest"],
  ])('with %j is refused after %d minutes, before anyone is asked', async (fields, minutes, cause) => {
    const approve = vi.fn(() => true);
    const { world, lightning, alice, sent } = await setUp({ approve });
    const invoice = lightning.invoice(10, '', fields);
    world.clock.advance(minutes * MINUTE);
    await expect(pay(alice, invoice)).rejects.toThrow(new RegExp(`nothing was paid.*${cause}`));
    expect([sent(), approve.mock.calls]).toEqual([0, []]);
  });

  test('for a test network is paid by a node on that network', async () => {
    const { lightning, alice } = await setUp({ network: 'tbs' });
    expect(await pay(alice, lightning.invoice(10))).toMatchObject({ paid: true });
    await expect(pay(alice, lightning.invoice(10, '', { network: 'bc' }))).rejects.toThrow('node is on signet');
  });
});

describe('an unknown outcome', () => {
  const LOST = [['hang up'], [[502, { error: 'Upstream lightning mediator error' }]], [[200, {}]]];

  test.each(LOST)('after %j is looked up at once', async (answer) => {
    const { front, lightning, alice, zap, left, sent } = await setUp();
    front.loseAnswer(PAY, () => answer);
    expect(await pay(alice, lightning.invoice(70_000))).toMatchObject({ paid: true });
    front.loseAnswer(PAY, () => answer);
    expect(await zap(100)).toMatchObject({ paid: true });
    expect([sent(), await left()]).toEqual([2, 29_898]);
  });

  test('of an invoice stays counted, and a repeat finds the payment', async () => {
    const { lightning, alice, zap, outage, sent } = await setUp();
    const invoice = lightning.invoice(70_000);
    const restore = outage(PAY);
    await expect(pay(alice, invoice)).rejects.toThrow(
      new RegExp(`unknown.*archon_lightning_check with paymentHash ${invoice.paymentHash}`),
    );
    await expect(zap(70_000)).rejects.toThrow(/daily cap.*70700 sats are held/);
    restore();
    expect([await pay(alice, invoice), sent()]).toMatchObject([{ paid: true }, 1]);
  });

  test('of an invoice that never arrived does not block it, or count twice', async () => {
    const { front, lightning, alice, left } = await setUp();
    const invoice = lightning.invoice(70_000);
    const working = front.routes[PAY];
    front.routes[PAY] = () => 'hang up';
    await expect(pay(alice, invoice)).rejects.toThrow('unknown');
    front.routes[PAY] = working;
    await pay(alice, invoice);
    expect(await left()).toBe(29_999);
  });

  test('of a zap that never arrived stops counting and blocking after 15 minutes', async () => {
    const { world, front, zap, left } = await setUp();
    const working = front.routes[PAY];
    front.routes[PAY] = () => 'hang up';
    await expect(zap(70_000)).rejects.toThrow('unknown');
    front.routes[PAY] = working;
    await expect(zap(70_000)).rejects.toThrow('its outcome is unknown');
    world.clock.advance(15 * MINUTE);
    await zap(70_000);
    expect(await left()).toBe(29_999);
  });

  test('of a zap that was paid blocks the same zap', async () => {
    const { zap, outage, spent } = await setUp();
    const restore = outage(PAY);
    await expect(zap(100)).rejects.toThrow('unknown');
    restore();
    await expect(zap(100)).rejects.toThrow(/nothing was paid.*went through/);
    await zap(101);
    expect(spent()).toBe(201);
  });

  test('follows when the client gives up waiting', async () => {
    const { front, alice, zap, zapping, spent } = await setUp();
    const patience = new AbortController();
    front.loseAnswer(PAY, () => new Promise(() => patience.abort()));
    await expect(
      alice.sdk.callTool({ name: 'archon_lightning_zap', arguments: zapping(100) }, { signal: patience.signal }),
    ).rejects.toThrow();
    await expect(zap(100)).rejects.toThrow('The same zap was sent');
    expect(spent()).toBe(100);
    front.close(); // Or the server would wait out the first zap before it stops.
  });

  test('follows when the server is killed in mid-payment', async () => {
    const { world, front, env, zap, spent } = await setUp();
    const [doomed, next] = await Promise.all([1, 2].map(() => spawnServer(world.folder, env)));
    front.loseAnswer(PAY, () => new Promise(() => process.kill(doomed.pid, 'SIGKILL')));
    await expect(zap(60_000, undefined, doomed)).rejects.toThrow();
    await expect(zap(60_000, undefined, next)).rejects.toThrow('went through');
    await expect(zap(50_000, undefined, next)).rejects.toThrow('daily cap');
    expect(spent()).toBe(60_000);
  });
});
