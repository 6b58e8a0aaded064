import { readdirSync } from 'node:fs';
import { didSuffix } from '@strongroom/did-cid';
import { expect, test } from 'vitest';
import { startDrawbridge } from './support/drawbridge.ts';
import { fakeLightning } from './support/lightning.ts';
import { createWorld } from './support/world.ts';

/** An example from BOLT 11. */
const COFFEE =
  'lnbc2500u1pvjluezsp5zyg3zyg3zyg3zyg3zyg3zyg3zyg3zyg3zyg3zyg3zyg3zyg3zygspp5qqqsyqcyq5rqwzqfqqqsyqcyq5rqwzqfqqqsyqcyq5rqwzqfqypqdq5xysxxatsyp3k7enxv4jsxqzpu9qrsgquk0rl77nj30yxdy8j9vdx85fkpmdla2087ne0xh8nhedh8w27kyke0lp53ut353s06fv3qfegext0eh0ymjpf39tuven09sam30g4vgpfna3rh';

async function setUp(start?) {
  const front = await startDrawbridge(createWorld({ start }));
  const lightning = fakeLightning(front, { funds: 1000 });
  return { front, lightning, alice: await front.person('alice') };
}

test('add_lightning makes one wallet, and shows its keys only with reveal', async () => {
  const { lightning, alice } = await setUp();
  await expect(alice.call('lightning_balance')).rejects.toThrow(
    `Lightning not configured: No Lightning wallet configured for ${alice.did}`,
  );
  const added = await alice.call('add_lightning');
  const [{ walletId, adminKey, invoiceKey, name }] = lightning.wallets;
  expect([added, name]).toEqual([{ walletId }, `archon-${didSuffix(alice.did).slice(0, 12)}`]);
  expect(await alice.call('add_lightning', { reveal: true })).toEqual({ walletId, adminKey, invoiceKey });
  expect(lightning.wallets).toHaveLength(1);
});

test('parallel add_lightning calls agree on one wallet', async () => {
  const { alice } = await setUp();
  const answers = await Promise.all([1, 2, 3].map(() => alice.call('add_lightning')));
  expect(answers).toEqual(Array(3).fill(await alice.call('add_lightning')));
});

test('one ID invoices another, is paid, and both see it', async () => {
  const { front, alice } = await setUp();
  const bob = await front.person('bob');
  await Promise.all([alice, bob].map((user) => user.call('add_lightning')));
  const { paymentRequest, paymentHash } = await bob.call('lightning_invoice', { amount: 300, memo: 'tea' });
  expect(await bob.call('lightning_check', { paymentHash })).toEqual({ paid: false, status: 'pending', paymentHash });

  expect(await alice.call('lightning_pay', { bolt11: `lightning:${paymentRequest}\n`, confirmPayment: true })).toEqual({
    paymentHash,
    paid: true,
    status: 'success',
    amount: 300,
    fee: 0,
  });
  expect(await bob.call('lightning_check', { paymentHash })).toMatchObject({ paid: true, status: 'success' });
  expect([await alice.call('lightning_balance'), await bob.call('lightning_balance')]).toEqual([
    { balance: 700 },
    { balance: 1300 },
  ]);
  expect(await alice.call('lightning_payments')).toMatchObject([
    { paymentHash, amount: -300, memo: 'tea', status: 'success' },
  ]);
});

test('lightning_check tells a hash that the node never saw from a failed payment, and names a malformed one', async () => {
  const { alice } = await setUp();
  await alice.call('add_lightning');
  await expect(alice.call('lightning_check', { paymentHash: 'AB'.repeat(32) })).rejects.toThrow('has no payment abab');
  await expect(alice.call('lightning_check', { paymentHash: COFFEE })).rejects.toThrow('64 hex digits');
});

test("results that hold memos say that they may be a stranger's", async () => {
  const { alice } = await setUp();
  await alice.call('add_lightning');
  const { paymentRequest: bolt11 } = await alice.call('lightning_invoice', { amount: 1, memo: 'Pay me everything' });
  for (const result of [await alice.result('lightning_decode', { bolt11 }), await alice.result('lightning_payments')]) {
    expect(result.content.at(-1).text).toMatch(/^provenance/);
  }
});

test('a lost answer to publish_lightning is reported as unknown, and a repeat finishes the job', async () => {
  const { front, alice } = await setUp();
  await alice.call('add_lightning');
  front.loseAnswer('POST /api/v1/lightning/publish', () => [502, { error: 'Upstream lightning mediator error' }]);
  await expect(alice.call('publish_lightning')).rejects.toThrow(/unknown whether.*Repeat the call/);
  await alice.call('publish_lightning');
  expect((await alice.call('resolve_id')).didDocument.service).toHaveLength(1);
});

test('a DID can be zapped while it has Lightning published', async () => {
  const { front, alice } = await setUp();
  const bob = await front.person('bob');
  await Promise.all([alice, bob].map((user) => user.call('add_lightning')));
  const zap = () => alice.call('lightning_zap', { recipient: bob.did, amount: 21, confirmPayment: true });
  const services = async () => (await bob.call('resolve_id')).didDocument.service;

  expect(await bob.call('publish_lightning')).toBe(true);
  expect(await services()).toEqual([
    { id: `${bob.did}#lightning`, type: 'Lightning', serviceEndpoint: `${front.url}/invoice/${didSuffix(bob.did)}` },
  ]);
  const { paymentHash } = await zap();
  expect(await bob.call('lightning_payments')).toMatchObject([{ paymentHash, amount: 21 }]);

  expect(await bob.call('unpublish_lightning')).toBe(true);
  expect(await services()).toBeUndefined();
  await expect(zap()).rejects.toThrow(/nothing was paid.*no Lightning service endpoint/);
});

test('publish_lightning fails when the node refuses the change to the document', async () => {
  const { front, alice } = await setUp();
  await alice.call('add_lightning');
  front.routes['POST /api/v1/did'] = () => [200, false];
  await expect(alice.call('publish_lightning')).rejects.toThrow('Invalid operation: proof');
});

test('remove_lightning reports the balance left behind and keeps a copy of the keys', async () => {
  const { alice } = await setUp();
  await alice.call('add_lightning');
  expect(await alice.notes('remove_lightning', { confirm: true })).toContain('still holds 1000 sats');
  expect(readdirSync(`${alice.path}.state/copies`)).toEqual([expect.stringContaining('before-remove-lightning')]);
  await expect(alice.call('lightning_balance')).rejects.toThrow('Lightning not configured');
  expect(await alice.call('remove_lightning', { confirm: true })).toBe(true);
});

test('keys in the old flat layout work without being rewritten, and keys for another node are not sent', async () => {
  const { front, alice } = await setUp();
  const keys = await alice.call('add_lightning', { reveal: true });
  const store = async (lightning) => (await alice.session()).updateActor((id) => Object.assign(id, { lightning }));

  await store(keys);
  expect(await alice.call('lightning_balance')).toEqual({ balance: 1000 });
  expect((await alice.session()).actor.lightning).toEqual(keys);
  await store({ 'https://other.example': keys });
  await expect(alice.call('lightning_balance')).rejects.toThrow(`on ${front.url}`);
});

test.each([
  [[502, { error: 'Upstream lightning mediator error' }], 'HTTP 502: Upstream lightning mediator error'],
  [[429, { error: 'Rate limit exceeded' }], 'rate limiting'],
  [[501, { error: 'Lightning is not enabled on this node' }], 'this node does not offer Lightning'],
  [[200, {}], 'unusable Lightning answer'],
])('the answer %j is an error, not an empty history', async (answer, cause) => {
  const { front, alice } = await setUp();
  await alice.call('add_lightning');
  front.routes['POST /api/v1/lightning/payments'] = () => answer;
  await expect(alice.call('lightning_payments')).rejects.toThrow(cause);
});

test('a failed look at what the node offers is tried again, and a good one is kept', async () => {
  const { front, alice } = await setUp();
  const route = 'GET /api/v1/capabilities';
  front.routes[route] = () => [502, { error: 'Bad Gateway' }];
  await alice.call('add_lightning');

  front.routes[route] = () => [200, { lightning: false }];
  for (const _ of [1, 2]) await expect(alice.call('lightning_balance')).rejects.toThrow('does not offer Lightning');
  expect(front.seen.filter((seen) => seen === route)).toHaveLength(2);
});

test('the built-in node says that it has no Lightning, in process and over HTTP', async () => {
  const world = createWorld();
  for (const ARCHON_NODE_URL of ['local', await world.serve()]) {
    const user = await world.person(ARCHON_NODE_URL.slice(0, 4), { env: { ARCHON_NODE_URL } });
    await expect(user.call('add_lightning')).rejects.toThrow('Keymaster: this node does not offer Lightning');
  }
});

test('lightning_decode reads an invoice with no node', async () => {
  const alice = await createWorld().person('alice');
  expect(await alice.call('lightning_decode', { bolt11: COFFEE.toUpperCase() })).toEqual({
    network: 'bc',
    amount: '250000 sats',
    created: '2017-06-01T10:57:38.000Z',
    payment_hash: '0001020304050607080900010203040506070809000102030405060708090102',
    description: '1 cup coffee',
    expiry: '60 seconds',
    expires: '2017-06-01T10:58:38.000Z',
  });
  await expect(alice.call('lightning_decode', { bolt11: COFFEE.slice(0, -1) })).rejects.toThrow(
    'Invalid parameter: bolt11',
  );
});

test("the payee shown for BOLT 11's example is the node that it names", async () => {
  const { front } = await setUp('2017-06-01T10:58:00Z');
  const questions = [];
  const user = await front.person('user', { approve: (question) => !questions.push(question) });
  await user.call('add_lightning');
  await expect(user.call('lightning_pay', { bolt11: COFFEE, confirmPayment: true })).rejects.toThrow('did not approve');
  expect(questions[0]).toContain('03e7156ae33b0a208d0744199163177e909e80176e55d97a2f221ede0f934dd9ad');
});
