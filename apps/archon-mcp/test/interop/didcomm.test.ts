import { beforeAll, describe, expect, test } from 'vitest';
import { issue } from './exchanges.ts';
import { crossed, TEXT } from './peers.ts';

const message = { type: 'https://didcomm.org/basicmessage/2.0/message', body: { content: TEXT } };

const ENVELOPES = ['A256CBC-HS512', 'XC20P', 'A256GCM'].flatMap((encryption) =>
  [false, true].flatMap((anoncrypt) => [false, true].map((sign) => ({ encryption, anoncrypt, sign }))),
);

crossed('DIDComm', ({ first, second, open }) => {
  let alice;
  let bob;
  let mediator;
  beforeAll(async () => {
    [alice, bob, mediator] = await Promise.all([open(first), open(second), open(second)]);
  });

  describe.each(['first keys', 'rotated keys'])('with %s', (keys) => {
    beforeAll(async () => {
      for (const party of [alice, bob, mediator]) {
        await party.newId();
        // Archon's rotation drops the key-agreement key, so publishing has to come second.
        if (keys === 'rotated keys') await party.rotate();
        await party.call('publish_didcomm');
      }
    });

    test.each(ENVELOPES)('opens $encryption, anoncrypt $anoncrypt, signed $sign', async (options) => {
      const to = [bob.did, alice.did];
      const packed = await alice.call('pack_didcomm', { message, to, ...options });
      const opened = await bob.call('unpack_didcomm', { packed });
      expect(opened).toMatchObject({
        message: { ...message, to },
        metadata: { encrypted: true, authenticated: !options.anoncrypt, nonRepudiation: options.sign },
      });
      expect(opened).toEqual(await alice.call('unpack_didcomm', { packed }));
    });

    test('delivers through the relay until acknowledged', async () => {
      const ids = await alice.call('send_didcomm', { message, to: bob.did });
      expect(await bob.call('receive_didcomm', { ack: false })).toMatchObject([
        { id: ids[0], message: { ...message, from: alice.did } },
      ]);
      expect(await bob.call('ack_didcomm', { ids })).toBe(1);
      expect(await bob.call('receive_didcomm')).toEqual([]);
    });

    test('delivers a credential', async () => {
      const { did } = await issue(alice, bob);
      await alice.call('send_credential_didcomm', { did, to: bob.did });
      const [received] = await bob.call('receive_didcomm');
      expect(await bob.call('accept_credential_didcomm', { message: received.message })).toBe(true);
      expect(await bob.call('list_credentials')).toEqual([did]);
    });

    // Archon's relay needs `allowInsecureEgress` to deliver to its own loopback address.
    test('delivers through a mediator', async () => {
      const { service } = (await bob.call('resolve_id')).didDocument;
      await bob.call('publish_didcomm', { endpoint: service[0].serviceEndpoint, routingKeys: [mediator.did] });
      await alice.call('send_didcomm', { message, to: bob.did });
      expect(await bob.call('receive_didcomm')).toEqual([]);
      expect(await mediator.call('mediate_didcomm')).toEqual({ relayed: 1, skipped: 0 });
      expect(await bob.call('receive_didcomm')).toMatchObject([{ message: { ...message, from: alice.did } }]);
    });
  });
});
