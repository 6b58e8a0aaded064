import { didSuffix } from '@strongroom/did-cid';
import { z } from 'zod';
import { withoutService, withService } from '../core/services.ts';
import type { Session } from '../core/session.ts';
import { updateDid } from '../core/update.ts';
import { invalidParameter, messageOf } from '../errors.ts';
import type { LightningKeys } from '../store/forms.ts';
import { account, call, keysByOrigin, lightningGateway } from './service.ts';

const SERVICE_FRAGMENT = '#lightning';

const Keys = z.object({ walletId: z.string(), adminKey: z.string().min(1), invoiceKey: z.string().min(1) });
const Balance = z.object({ balance: z.number() });
const NewInvoice = z.object({ paymentRequest: z.string(), paymentHash: z.string() });
const Published = z.object({ publicHost: z.string().nullish() });

/** The acting ID's Lightning wallet at this node, made if there is none. The recovery phrase cannot restore its keys. */
export async function addLightning(session: Session): Promise<LightningKeys> {
  const gateway = await lightningGateway(session);
  const { origin } = gateway;
  const existing = keysByOrigin(session.actor, origin)[origin];
  if (existing) return existing;

  const name = `archon-${didSuffix(session.actor.did).slice(0, 12)}`;
  const made = await call(gateway, 'wallet', { json: { name } }, Keys);
  return session.updateActor((id) => {
    // A parallel call may have stored its wallet first, and that one may already have been paid into.
    const all = keysByOrigin(id, origin);
    const keys = all[origin] ?? made;
    id.lightning = { ...all, [origin]: keys };
    return keys;
  });
}

/** Forgets the keys for this node, after a dated copy of the wallet. The funds stay with the node. */
export async function removeLightning(session: Session): Promise<void> {
  const origin = session.keymaster.gateway?.origin;
  if (!origin || !keysByOrigin(session.actor, origin)[origin]) return;
  const warning = await describeBalance(session);
  await session.updateActor(
    (id) => {
      const { [origin]: _forgotten, ...others } = keysByOrigin(id, origin);
      if (Object.keys(others).length > 0) id.lightning = others;
      else delete id.lightning;
    },
    { copyAs: 'remove-lightning' },
  );
  if (warning) session.note(`${warning}. Only the copy of the wallet has its keys now`);
}

/** What forgetting the acting ID's Lightning wallet would strand, or `undefined` if it is empty. */
export async function describeBalance(session: Session): Promise<string | undefined> {
  try {
    const { balance } = await lightningBalance(session);
    return balance === 0 ? undefined : `The Lightning wallet still holds ${balance} sats`;
  } catch (error) {
    return `The Lightning wallet may still hold funds (${messageOf(error)})`;
  }
}

export async function lightningBalance(session: Session): Promise<{ balance: number }> {
  const { gateway, invoiceKey } = await account(session);
  return call(gateway, 'balance', { json: { invoiceKey }, safe: true }, Balance);
}

export async function createInvoice(session: Session, amount: number, memo: string) {
  checkAmount(amount);
  const { gateway, invoiceKey } = await account(session);
  return call(gateway, 'invoice', { json: { invoiceKey, amount, memo } }, NewInvoice);
}

export function checkAmount(sats: number): void {
  if (!Number.isSafeInteger(sats) || sats <= 0) throw invalidParameter('amount');
}

/** Lets others pay the acting ID by its DID. */
export async function publishLightning(session: Session): Promise<void> {
  const { gateway, invoiceKey } = await account(session);
  const suffix = didSuffix(session.actor.did);
  const { publicHost } = await call(gateway, 'publish', { json: { did: suffix, invoiceKey } }, Published);
  const service = { type: 'Lightning', serviceEndpoint: `${publicHost || gateway.origin}/invoice/${suffix}` };
  await updateDid(session, session.actor.did, ({ didDocument }) => ({
    didDocument: withService(didDocument, SERVICE_FRAGMENT, service),
  }));
}

export async function unpublishLightning(session: Session): Promise<void> {
  const gateway = await lightningGateway(session);
  const { did } = session.actor;
  await call(gateway, `publish/${encodeURIComponent(didSuffix(did))}`, { method: 'DELETE' }, z.object({}));
  await updateDid(session, did, ({ didDocument }) => ({ didDocument: withoutService(didDocument, SERVICE_FRAGMENT) }));
}
