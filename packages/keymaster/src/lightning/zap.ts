// Archon's node pays whatever invoice a zap's recipient returns. So we fetch the invoice, and check it, ourselves.
import { z } from 'zod';
import { partyDocument } from '../core/keys.ts';
import { wellKnownUrl } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { invalidParameter, keymasterError } from '../errors.ts';
import { parseInvoice } from './invoice.ts';

const MAX_ANSWER_BYTES = 2 ** 20;

const Url = z.string().refine((text) => URL.canParse(text));
const Service = z.object({
  type: z.literal('Lightning'),
  serviceEndpoint: z.union([Url, z.object({ uri: Url }).transform(({ uri }) => uri)]),
});
const DidAnswer = z.object({ paymentRequest: z.string() });
// A Lightning address takes two requests: LUD-16, then LUD-06.
const AddressOffer = z.object({ callback: Url });
const AddressAnswer = z.object({ pr: z.string() });
const AddressRefusal = z.object({ reason: z.string() });

/** Where a recipient gives out invoices. */
export interface Biller {
  kind: 'address' | 'did';
  url: URL;
}

export async function billerOf(session: Session, recipient: string): Promise<Biller> {
  if (!recipient.startsWith('did:')) {
    const url = wellKnownUrl(session.keymaster.outbound, 'lnurlp', recipient);
    if (!url) throw invalidParameter('recipient');
    return { kind: 'address', url };
  }
  const { service } = await partyDocument(session, recipient);
  const [published] = [service].flat().flatMap((entry) => Service.safeParse(entry).data ?? []);
  if (!published) throw keymasterError('nothing was paid: Recipient DID has no Lightning service endpoint');
  return { kind: 'did', url: new URL(published.serviceEndpoint) };
}

/** An invoice for exactly this amount. */
export async function requestInvoice(session: Session, biller: Biller, sats: number, memo?: string): Promise<string> {
  const { bolt11, millisats } = parseInvoice(await fetchInvoice(session, biller, sats, memo));
  if (millisats === sats * 1000) return bolt11;
  const billed = millisats ? `${millisats / 1000} sats` : 'no stated amount';
  throw keymasterError(`the recipient's invoice is for ${billed}, not ${sats}`);
}

async function fetchInvoice(session: Session, { kind, url }: Biller, sats: number, memo?: string): Promise<string> {
  if (kind === 'did') return (await ask(session, url, { amount: sats, memo }, DidAnswer)).paymentRequest;
  const { callback } = await ask(session, url, {}, AddressOffer);
  return (await ask(session, callback, { amount: sats * 1000, comment: memo }, AddressAnswer)).pr;
}

async function ask<T>(session: Session, base: URL | string, query: object, answer: z.ZodType<T>): Promise<T> {
  const url = new URL(base);
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, String(value));
  const reply = await session.keymaster.outbound.request(url.href, { maxBytes: MAX_ANSWER_BYTES });
  const { data } = answer.safeParse(reply.json);
  if (reply.ok && data) return data;
  const reason = AddressRefusal.safeParse(reply.json).data?.reason.slice(0, 300) ?? reply.complaint;
  throw keymasterError(`${url.host} gave no invoice (HTTP ${reply.status}: ${JSON.stringify(reason)})`);
}
