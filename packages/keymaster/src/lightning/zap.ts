// Archon's node pays whatever invoice a zap's recipient returns. So we fetch the invoice, and check it, ourselves.
import { z } from 'zod';
import { agentDocument } from '../core/keys.ts';
import { wellKnownUrl } from '../core/names.ts';
import type { Session } from '../core/session.ts';
import { nodeEndpoint } from '../didcomm/relay.ts';
import { invalidParameter, keymasterError } from '../errors.ts';
import type { Gateway } from '../net/gateway.ts';
import { quoted } from '../text.ts';
import { type Invoice, parseInvoice } from './invoice.ts';

const MAX_ANSWER_BYTES = 2 ** 20;

const Url = z.string().refine((text) => URL.canParse(text));
const Service = z.object({
  type: z.literal('Lightning'),
  serviceEndpoint: z.union([Url, z.object({ uri: Url }).transform(({ uri }) => uri)]),
});
const DidAnswer = z.object({ paymentRequest: z.string() });
// A Lightning address takes two requests: LUD-16, then LUD-06.
const AddressOffer = z.object({
  callback: Url,
  /** In millisats. */
  minSendable: z.coerce.number().catch(0),
  maxSendable: z.coerce.number().positive().catch(Number.POSITIVE_INFINITY),
  /** LUD-12: the longest comment, in characters. Absent means that there may be none. */
  commentAllowed: z.coerce.number().catch(0),
});
const AddressAnswer = z.object({ pr: z.string() });
const AddressRefusal = z.object({ reason: z.string() });

/** Where a recipient gives out invoices. Only the node can reach one that is on `tor`. */
export interface InvoiceSource {
  kind: 'address' | 'did' | 'tor';
  url: URL;
}

const isOnion = ({ hostname }: URL) => hostname.endsWith('.onion');

export async function invoiceSourceOf(session: Session, gateway: Gateway, recipient: string): Promise<InvoiceSource> {
  if (!recipient.startsWith('did:')) {
    const url = wellKnownUrl(session.keymaster.outbound, 'lnurlp', recipient);
    if (!url) throw invalidParameter('recipient');
    if (!isOnion(url)) return { kind: 'address', url };
    throw keymasterError(
      'nothing was paid. The node cannot reach a Lightning address at an .onion host. Ask the recipient for an invoice or a DID',
    );
  }
  const { service } = await agentDocument(session, recipient);
  const [published] = [service].flat().flatMap((entry) => Service.safeParse(entry).data ?? []);
  if (!published) {
    throw keymasterError('nothing was paid. Recipient DID has no Lightning service endpoint. Ask them for an invoice');
  }
  const url = new URL(published.serviceEndpoint);
  if (!isOnion(url)) return { kind: 'did', url };
  return (await isOwnNode(session, url))
    ? { kind: 'did', url: new URL(url.pathname, gateway.origin) }
    : { kind: 'tor', url };
}

/** A node with no public host publishes its onion name for all its users. Its relay's endpoint shows that name. */
async function isOwnNode(session: Session, { hostname, pathname }: URL): Promise<boolean> {
  if (!/^\/invoice\/\w+$/.test(pathname)) return false;
  const endpoint = (await nodeEndpoint(session).catch(() => undefined)) ?? '';
  return URL.canParse(endpoint) && new URL(endpoint).hostname === hostname;
}

/** An invoice for exactly this amount. */
export async function requestInvoice(
  session: Session,
  source: InvoiceSource,
  sats: number,
  memo?: string,
): Promise<Invoice> {
  const invoice = parseInvoice(await fetchInvoice(session, source, sats, memo));
  if (invoice.millisats === sats * 1000) return invoice;
  const billed = invoice.millisats ? `${invoice.millisats / 1000} sats` : 'no stated amount';
  throw keymasterError(`The recipient's invoice is for ${billed}, not ${sats}`);
}

async function fetchInvoice(session: Session, { kind, url }: InvoiceSource, sats: number, memo = ''): Promise<string> {
  if (kind === 'did') return (await getJson(session, url, { amount: sats, memo }, DidAnswer)).paymentRequest;
  const { callback, minSendable, maxSendable, commentAllowed } = await getJson(session, url, {}, AddressOffer);
  const [least, most] = [Math.ceil(minSendable / 1000), Math.floor(maxSendable / 1000)];
  if (sats < least) throw keymasterError(`This address takes at least ${least} sats`);
  if (sats > most) throw keymasterError(`This address takes at most ${most} sats`);
  // The memo may be what tells the recipient whose payment this is, so it is neither cut nor dropped.
  if (memo && [...memo].length > commentAllowed) {
    throw keymasterError(
      commentAllowed > 0
        ? `This address takes a memo of at most ${commentAllowed} characters. Shorten it and zap again`
        : 'This address takes no memo. Zap again without one',
    );
  }
  return (await getJson(session, callback, { amount: sats * 1000, comment: memo }, AddressAnswer)).pr;
}

async function getJson<T>(session: Session, base: URL | string, query: object, answer: z.ZodType<T>): Promise<T> {
  const url = new URL(base);
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, String(value));
  const reply = await session.keymaster.outbound.request(url.href, { maxBytes: MAX_ANSWER_BYTES });
  const { data } = answer.safeParse(reply.json);
  if (reply.ok && data) return data;
  const reason = AddressRefusal.safeParse(reply.json).data?.reason ?? reply.errorMessage;
  throw keymasterError(
    `${url.host} gave no invoice (HTTP ${reply.status}). Its answer, which is a stranger's text: ${quoted(reason)}`,
  );
}
