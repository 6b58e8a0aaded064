import { beforeEach, expect, it } from 'vitest';
import { envelopeTo, newAgent, testNode } from './support/actors.ts';

let world;
let relay;
let alice;
let bob;
beforeEach(async () => {
  world = testNode();
  relay = world.node.relay;
  [alice, bob] = [await newAgent(world), await newAgent(world)];
});

const as = async (agent) => agent.auth(await relay.challenge());

it('files one copy for each recipient, which only that recipient can remove', async () => {
  const message = envelopeTo(alice.did, bob.did, bob.did);
  const ids = await relay.post(message);
  expect(await relay.remove(await as(alice), ids)).toBe(1);
  expect(await relay.fetch(await as(alice))).toEqual([]);
  expect(await relay.fetch(await as(bob))).toEqual([{ id: ids[1], message, received: expect.any(String) }]);
});

it('takes a challenge once, within five minutes, signed by the present key', async () => {
  const [used, stale, retired] = [await as(alice), await as(alice), await as(bob)];
  await relay.fetch(used);
  await expect(relay.fetch(used)).rejects.toThrow('invalid or expired challenge');
  await bob.rotate();
  await expect(relay.fetch(retired)).rejects.toThrow('signature verification failed');
  world.now.advance(5 * 60_000);
  await expect(relay.fetch(stale)).rejects.toThrow('invalid or expired challenge');
});

it('refuses mail for a full mailbox without filing any copy, until a week has passed', async () => {
  const large = (...dids) => envelopeTo(...dids) + ' '.repeat(4.5 * 2 ** 20);
  for (let n = 0; n < 3; n++) await relay.post(large(bob.did));
  await expect(relay.post(large(alice.did, bob.did))).rejects.toThrow('mailbox is full');
  expect(await relay.fetch(await as(alice))).toEqual([]);

  world.now.advance(7 * 24 * 3_600_000);
  expect(await relay.fetch(await as(bob))).toEqual([]);
  expect(await relay.post(large(bob.did))).toHaveLength(1);
});

it.each(['', '{}', '{"recipients":[]}', '{"recipients":[{}]}'])('refuses %j as an envelope', async (text) => {
  await expect(relay.post(text)).rejects.toThrow('not a DIDComm envelope');
});

it('files mail for any address that it has had, and contacts no other relay', async () => {
  relay.addEndpoint('http://127.0.0.1:1/didcomm');
  for (const own of [relay.endpoint, 'http://127.0.0.1:1/didcomm/'])
    await relay.deliver(await as(alice), own, envelopeTo(bob.did));
  expect(await relay.fetch(await as(bob))).toHaveLength(2);
  await expect(relay.deliver(await as(alice), 'https://relay.example', envelopeTo(bob.did))).rejects.toThrow(
    'only to its own mailboxes',
  );
});
