import { describe, expect, test, vi } from 'vitest';
import { setUp, shopAt } from './support/payer.ts';

const ZAP = 'POST /api/v1/lightning/zap';

describe('a zap', () => {
  test('pays nothing when the recipient bills another amount, or gives no invoice', async () => {
    const { front, lightning, alice, bob, zapping, sent } = await setUp({ approve: () => true });
    await alice.call('publish_lightning');
    const to = (recipient) => alice.call('lightning_zap', { ...zapping(10), recipient });
    lightning.overcharge = 99_000;
    for (const recipient of [bob, alice.did]) {
      await expect(to(recipient)).rejects.toThrow(/nothing was paid.*is for 99010 sats, not 10/);
    }
    await expect(to(`nobody@${front.host}`)).rejects.toThrow(/nothing was paid.*stranger's text: "No such user"/);
    expect(sent()).toBe(0);
  });

  test("pays nothing when the recipient's invoice has expired", async () => {
    const { front, lightning, zap, sent } = await setUp();
    front.routes['GET /lnurl'] = () => [200, { pr: lightning.invoice(10, '', { created: 0 }).paymentRequest }];
    await expect(zap(10)).rejects.toThrow(/nothing was paid.*expired/);
    expect(sent()).toBe(0);
  });

  test('carries a memo whole, or is refused', async () => {
    const { lightning, alice, zap } = await setUp();
    await expect(zap(10, 'tea')).rejects.toThrow(/nothing was paid.*takes no memo/);
    lightning.offer.commentAllowed = 7;
    await expect(zap(10, 'tea & cake')).rejects.toThrow('at most 7 characters');
    await zap(10, 'tea & 🍰');
    expect(await alice.call('lightning_payments')).toMatchObject([{ amount: -10, memo: 'tea & 🍰' }]);
  });

  test('keeps within the range that the address takes', async () => {
    const { lightning, zap, spent } = await setUp();
    lightning.offer = { minSendable: 9500, maxSendable: 20_500 };
    await expect(zap(9)).rejects.toThrow(/nothing was paid.*at least 10 sats/);
    await expect(zap(21)).rejects.toThrow(/nothing was paid.*at most 20 sats/);
    await Promise.all([zap(10), zap(20)]);
    expect(spent()).toBe(30);
  });

  test('takes an address in capitals or as a link', async () => {
    const { alice, bob, zapping } = await setUp();
    const recipient = `lightning:${bob.toUpperCase()}`;
    expect(await alice.call('lightning_zap', { ...zapping(10), recipient })).toMatchObject({ paid: true });
  });

  test('that is pending is not repeated until it has failed', async () => {
    const { lightning, zap, spent } = await setUp();
    lightning.routing = 'pending';
    const { paymentHash } = await zap(10);
    await expect(zap(10)).rejects.toThrow(`is still pending (paymentHash ${paymentHash})`);
    lightning.finish(paymentHash, 'failed');
    lightning.routing = 'success';
    await zap(10);
    expect(spent()).toBe(10);
  });
});

describe('a zap over Tor', () => {
  async function setUpTor(options?) {
    const scene = await setUp(options);
    const args = { ...scene.zapping(10), recipient: await shopAt(scene.front, 'http://shop.onion/invoice/shop') };
    scene.lightning.wallets[0].funds = 99_000;
    return { ...scene, args, zap: () => scene.alice.call('lightning_zap', args) };
  }

  test('needs room under the cap for the whole balance, and then counts what it cost', async () => {
    const { lightning, alice, args, zap, spent, left } = await setUpTor();
    lightning.overcharge = 90_000;
    lightning.wallets[0].funds = 100_001;
    await expect(zap()).rejects.toThrow(/could take the whole balance.*daily cap/);
    expect(spent()).toBe(0);

    lightning.wallets[0].funds = 100_000;
    expect(await alice.notes('lightning_zap', args)).toContain('was for 90010 sats, not 10');
    expect(await left()).toBe(9989);
  });

  test('tells the person who approves it that the amount cannot be checked', async () => {
    const approve = vi.fn(() => true);
    const { zap, spent } = await setUpTor({ approve });
    await zap();
    expect([spent(), approve.mock.calls]).toEqual([10, [[expect.stringContaining('could take the whole balance')]]]);
  });

  test.each([
    [{ torIsUp: false }, /nothing was paid.*may be offline/],
    [{ routing: 'failed' }, /failed, and took nothing/],
  ])('that fails with %j costs nothing, and can be tried again', async (trouble, cause) => {
    const { lightning, zap, left } = await setUpTor();
    Object.assign(lightning, trouble);
    await expect(zap()).rejects.toThrow(cause);
    expect(await left()).toBe(100_000);
    Object.assign(lightning, { torIsUp: true, routing: 'success' });
    expect(await zap()).toMatchObject({ paid: true });
  });

  test('whose answer is lost is found in the history, at once or later', async () => {
    const { front, zap, outage, left } = await setUpTor();
    front.loseAnswer(ZAP, () => 'hang up');
    expect(await zap()).toMatchObject({ paid: true, amount: 10 });
    const restore = outage(ZAP);
    await expect(zap()).rejects.toThrow(/unknown.*archon_lightning_payments/);
    restore();
    await expect(zap()).rejects.toThrow('went through');
    expect(await left()).toBe(100_000 - 22);
  });

  test('whose answer is lost goes on counting in full if it may have been overcharged', async () => {
    const { world, front, lightning, zap, left } = await setUpTor();
    lightning.overcharge = 50_000;
    front.loseAnswer(ZAP, () => 'hang up');
    await expect(zap()).rejects.toThrow('unknown');
    world.clock.advance(3_600_000);
    expect(await left()).toBe(1000);
  });

  test('to a Lightning address, which the node cannot reach, is not sent', async () => {
    const { front, alice, args } = await setUpTor();
    await expect(alice.call('lightning_zap', { ...args, recipient: 'bob@shop.onion' })).rejects.toThrow(
      /nothing was paid.*\.onion host/,
    );
    expect(front.seen).not.toContain(ZAP);
  });

  test('to a user of the same node is checked like any other, whatever the balance', async () => {
    const { front, lightning, alice, zapping } = await setUp();
    lightning.publicHost = 'http://node.onion:4222';
    front.routes['GET /api/v1/didcomm-endpoint'] = () => [200, { endpoint: `${lightning.publicHost}/didcomm` }];
    const carol = await front.person('carol');
    for (const tool of ['add_lightning', 'publish_lightning']) await carol.call(tool);
    const { paymentHash } = await alice.call('lightning_zap', { ...zapping(10), recipient: carol.did });
    expect(await carol.call('lightning_check', { paymentHash })).toMatchObject({ paid: true });
    expect(front.seen).not.toContain(ZAP);
  });
});
