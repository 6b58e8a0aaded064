import { setTimeout as sleep } from 'node:timers/promises';
import { isJsonObject, isSameDid } from '@strongroom/did-cid';
import { createResponse } from '../challenges/index.ts';
import { withoutService, withService } from '../core/services.ts';
import type { Session } from '../core/session.ts';
import { dataOf, updateDid } from '../core/update.ts';
import { invalidParameter, keymasterError, NetworkError } from '../errors.ts';
import { dictionary } from '../json.ts';
import { CLAIMABLE, Herald, refusal } from './herald.ts';
import { type Address, parseAddress, parseDomain } from './parse.ts';

const SERVICE_FRAGMENT = '#email';
/** Herald makes its challenge on its own node, from which it takes a moment to reach ours. */
const CHALLENGE_RETRIES = 5;
const CHALLENGE_RETRY_MS = 1000;

interface AddressRecord {
  added: string;
  relay?: string;
}

const heldBy = (session: Session) =>
  Object.entries((session.hasActor && session.actor.addresses) || {}).map(([domain, { name, ...held }]) => ({
    domain,
    name,
    address: `${name}@${domain}`,
    ...held,
  }));

export function listAddresses(session: Session): Record<string, AddressRecord> {
  return Object.fromEntries(heldBy(session).map(({ address, added, relay }) => [address, { added, relay }]));
}

/** An ID holds at most one address at each domain. */
export function getAddress(session: Session, domain: string) {
  const host = parseDomain(domain);
  return heldBy(session).find((held) => held.domain === host) ?? null;
}

export async function checkAddress(session: Session, text: string) {
  const { name, domain, address } = parseAddress(text);
  const verdict = (status: string, did: string | null = null) => ({
    address,
    status,
    available: status === 'available',
    did,
  });
  try {
    const reply = await new Herald(session, domain).lookUp(name);
    const { did, error } = isJsonObject(reply.json) ? reply.json : {};
    if (reply.ok) return typeof did === 'string' ? verdict('claimed', did) : verdict('unsupported');
    if (reply.status !== 404) throw refusal(reply, 'Failed to check address');
    if (error !== 'Name not found') return verdict('unsupported');
    if (CLAIMABLE.test(name)) return verdict('available');
    session.note('A name must be 3 to 32 letters, digits, hyphens or underscores.');
    return verdict('invalid');
  } catch (error) {
    if (!(error instanceof NetworkError) || error.failure === 'forbidden') throw error;
    session.note(error.message);
    return verdict('unreachable');
  }
}

/** Adopts the names that the domain already maps to the acting ID. The last of them is the one kept. */
export async function importAddress(session: Session, text: string): Promise<Record<string, AddressRecord>> {
  const domain = parseDomain(text);
  const { did } = session.actor;
  const herald = new Herald(session, domain);
  const names = Object.entries(await herald.directory())
    .filter(([, owner]) => typeof owner === 'string' && isSameDid(owner, did))
    .map(([name]) => name.toLowerCase());
  const name = names.at(-1);
  if (!name) return {};
  const held = await saveAddress(session, herald, { name, domain });
  return Object.fromEntries(names.map((each) => [`${each}@${domain}`, held]));
}

/** The acting ID's address that adding or removing this one would release, if any. */
export function addressReleasedBy(session: Session, action: 'add' | 'remove', text: string): string | undefined {
  if (action === 'remove') return heldAddress(session, text).address;
  const { domain, name } = parseAddress(text);
  return heldBy(session).find((held) => held.domain === domain && held.name !== name)?.address;
}

export async function addAddress(session: Session, text: string): Promise<void> {
  const address = parseAddress(text);
  const herald = new Herald(session, address.domain);
  await herald.claim(address.name, await signIn(session, herald));
  await saveAddress(session, herald, address);
}

/** Releases the name, which anyone may then claim. */
export async function removeAddress(session: Session, text: string): Promise<void> {
  const { name, domain, address } = heldAddress(session, text);
  const herald = new Herald(session, domain);
  if (await herald.isOurs(name)) await herald.release(name, await signIn(session, herald));
  else {
    session.note(
      `This ID no longer held ${address}, so only the wallet's record was removed. archon_import_address finds any other name that it holds there.`,
    );
  }
  await session.updateActor((id) => delete id.addresses?.[domain]);
  const published = dataOf(await session.resolve(session.actor.did)).address;
  if (published === address) session.note('The DID document still shows this address until it is unpublished');
}

/** Shows an address on the acting ID's document, with an email service if its domain relays mail. */
export async function publishAddress(session: Session, text?: string): Promise<void> {
  const { address, relay } = heldAddress(session, text);
  const service = { type: 'Email', serviceEndpoint: `mailto:${address}` };
  await updateDid(session, session.actor.did, (latest) => ({
    didDocument: relay
      ? withService(latest.didDocument, SERVICE_FRAGMENT, service)
      : withoutService(latest.didDocument, SERVICE_FRAGMENT),
    didDocumentData: { ...dataOf(latest), address },
  }));
}

export function unpublishAddress(session: Session): Promise<void> {
  return updateDid(session, session.actor.did, (latest) => {
    const { address: _withdrawn, ...didDocumentData } = dataOf(latest);
    return { didDocument: withoutService(latest.didDocument, SERVICE_FRAGMENT), didDocumentData };
  });
}

/** The address named or, if none is, the ID's only one. */
function heldAddress(session: Session, text?: string) {
  const wanted = text === undefined ? undefined : parseAddress(text).address;
  const [match, ...others] = heldBy(session).filter(({ address }) => address === (wanted ?? address));
  if (!match) throw invalidParameter(`address (this ID holds ${wanted ? `no ${wanted}` : 'none'})`);
  if (others.length > 0) throw invalidParameter('address (this ID holds several, so name one)');
  return match;
}

async function saveAddress(
  session: Session,
  herald: Herald,
  { name, domain }: Omit<Address, 'address'>,
): Promise<AddressRecord> {
  const relay = await herald.relayAgent();
  const held = { added: session.now().toISOString(), ...(relay && { relay }) };
  await session.updateActor((id) => {
    id.addresses = dictionary({ ...id.addresses, [domain]: { name, ...held } });
  });
  return held;
}

/** Proves control of the acting ID. The domain chooses the challenge, so it is shown no credential whatever it asks. */
async function signIn(session: Session, herald: Herald): Promise<string> {
  const challenge = await herald.challenge();
  for (let retries = 0; (await session.resolver.resolve(challenge)).didResolutionMetadata.error; retries++) {
    if (retries === CHALLENGE_RETRIES) {
      throw keymasterError(
        "the node does not know the domain's challenge. It must be on the same network as the domain, which the built-in node never is",
      );
    }
    await sleep(CHALLENGE_RETRY_MS, undefined, { signal: session.signal });
    session.resolver.forget(challenge);
  }
  return createResponse(session, challenge, { present: false });
}
