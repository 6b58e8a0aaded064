import { NodeError } from '@strongroom/did-cid';
import type { Session } from '../core/session.ts';
import { randomSalt } from '../crypto/cipher.ts';
import { keymasterError, messageOf } from '../errors.ts';
import type { JsonObject } from '../json.ts';
import { mayHaveTakenEffect } from '../net/http.ts';
import type { Envelope } from './envelope.ts';
import { wrapForMediators } from './forward.ts';
import { compose, type PackOptions, type Recipient } from './messages.ts';
import { type Route, routeOf } from './parties.ts';
import { authenticate, isSameEndpoint, nodeEndpoint, nodeRelay, normalEndpoint, relayAt } from './relay.ts';

/** Recipients who can share one envelope: all who read at one relay, or a single one behind mediators. */
interface Batch extends Route {
  recipients: [Recipient, ...Recipient[]];
}

/** The envelope was sent, and the relay may or may not have filed it. */
class UnconfirmedDelivery extends Error {}

/** Packs a message and delivers one copy to each recipient. Gives the ids under which the relays filed them. */
export async function sendDidcomm(
  session: Session,
  message: JsonObject,
  to: string | string[],
  options: PackOptions = {},
): Promise<string[]> {
  const id = message.id ?? randomSalt();
  const [{ recipients, encryptTo }, deliver] = await Promise.all([
    compose(session, { ...message, id }, to, options),
    createDeliverer(session),
  ]);
  // Everything is looked up and sealed first, so that a fault in one recipient's document stops the whole send.
  const deliveries = await Promise.all(
    (await batch(session, recipients)).map(async ({ uri, routingKeys, recipients }) => ({
      uri,
      names: recipients.map(({ did }) => did).join(', '),
      envelope: await wrapForMediators(session, encryptTo(recipients), recipients[0].kid, routingKeys),
    })),
  );
  session.signal?.throwIfAborted();

  const [delivered, failures]: [string[], string[]] = [[], []];
  const ids = await Promise.all(
    deliveries.map(async ({ uri, names, envelope }) => {
      try {
        const filed = await deliver(uri, envelope);
        delivered.push(names);
        return filed;
      } catch (error) {
        failures.push(
          error instanceof UnconfirmedDelivery
            ? `It is unknown whether the message reached ${names}: ${error.message}. If you send it again, give it the id ${JSON.stringify(id)}, so that they can tell it is the same one`
            : `DIDComm delivery to ${names} failed: ${messageOf(error)}`,
        );
        return [];
      }
    }),
  );
  if (failures.length === 0) return ids.flat();
  if (delivered.length > 0) failures.push(`It did reach ${delivered.join(', ')}, so do not send it to them again`);
  throw keymasterError(failures.join('. '));
}

async function batch(session: Session, recipients: Recipient[]): Promise<Batch[]> {
  const batches = new Map<string, Batch>();
  for (const recipient of recipients) {
    const route = await routeOf(session, recipient.did);
    if (!route) throw keymasterError(`recipient ${recipient.did} has no DIDCommMessaging endpoint`);
    const uri = normalEndpoint(route.uri);
    const key = route.routingKeys.length > 0 ? recipient.kid : uri;
    const joined = batches.get(key);
    if (joined) joined.recipients.push(recipient);
    else batches.set(key, { ...route, uri, recipients: [recipient] });
  }
  return [...batches.values()];
}

/** Makes the function that takes an envelope to an endpoint. It goes by the node, which hides our address and speaks Tor. */
export async function createDeliverer(
  session: Session,
): Promise<(endpoint: string, envelope: Envelope) => Promise<string[]>> {
  const [relay, ownEndpoint] = await Promise.all([nodeRelay(session), nodeEndpoint(session)]);
  return async (endpoint, envelope) => {
    const text = JSON.stringify(envelope);
    if (isSameEndpoint(endpoint, ownEndpoint)) return relay.post(text).catch(markUnconfirmed);
    try {
      return await relay.deliver(await authenticate(session, relay), endpoint, text).catch(markUnconfirmed);
    } catch (error) {
      if (!(error instanceof NodeError && error.code === 'unsupported')) throw error;
      // The built-in node makes no connections, and it shares our address anyway.
      return (await relayAt(session, endpoint)).post(text).catch(markUnconfirmed);
    }
  };
}

function markUnconfirmed(error: unknown): never {
  throw mayHaveTakenEffect(error) ? new UnconfirmedDelivery(messageOf(error)) : error;
}
