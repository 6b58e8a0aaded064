// The routing protocol: an envelope inside a Forward message, encrypted to a mediator.
import { randomBytes } from 'node:crypto';
import { isSameDid } from '@strongroom/did-cid';
import { z } from 'zod';
import type { Session } from '../core/session.ts';
import type { JsonObject } from '../json.ts';
import { asEnvelope, type Envelope, encode, encryptEnvelope } from './envelope.ts';
import { PLAINTEXT_TYPE } from './messages.ts';
import { didOfKid, partyOf } from './parties.ts';

const FORWARD = 'https://didcomm.org/routing/2.0/forward';

const Forward = z.object({
  type: z.literal(FORWARD),
  body: z.object({ next: z.string() }),
  attachments: z.tuple([z.object({ data: z.object({ json: z.unknown() }) })], z.unknown()),
});

/** Wraps an envelope for `kid` once for each mediator, so that each learns only the next hop. */
export async function wrapForMediators(
  session: Session,
  envelope: Envelope,
  kid: string,
  routingKeys: string[],
): Promise<Envelope> {
  const mediators = await Promise.all(routingKeys.map((key) => partyOf(session, key)));
  let [wrapped, next] = [envelope, kid];
  for (const mediator of mediators.toReversed()) {
    const attachments = [{ data: { json: wrapped } }];
    const forward = { id: encode(randomBytes(16)), typ: PLAINTEXT_TYPE, type: FORWARD, body: { next }, attachments };
    [wrapped, next] = [encryptEnvelope(JSON.stringify(forward), [mediator]), mediator.kid];
  }
  return wrapped;
}

/** What a Forward carries, provided that it really is for the party that `next` names. */
export function readForward(message: JsonObject): { next: string; envelope: Envelope } | undefined {
  const forward = Forward.safeParse(message).data;
  const envelope = asEnvelope(forward?.attachments[0].data.json);
  if (!forward || !envelope) return undefined;
  const next = didOfKid(forward.body.next);
  return envelope.recipients.some(({ header }) => isSameDid(didOfKid(header.kid), next))
    ? { next, envelope }
    : undefined;
}
