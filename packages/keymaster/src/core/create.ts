import { checkRegistries, didSuffix, isJsonObject, isRegistryName } from '@strongroom/did-cid';
import { invalidParameter, messageOf, unlessRefused } from '../errors.ts';
import { isRealDate } from './dates.ts';
import { type Signer, sign, storedSigner } from './keys.ts';
import { setAlias, unusedName, withDid } from './names.ts';
import type { Session } from './session.ts';
import { isRefusal, latestBlockId, SIGNING_LOCK, submit } from './submit.ts';
import { type Intent, reconcileUnconfirmed } from './unconfirmed.ts';
import { controllerKey } from './update.ts';

export interface AssetOptions {
  registry?: string | undefined;
  /** One of the wallet's IDs, by name or DID. The acting ID by default. */
  controller?: string | undefined;
  validUntil?: string | undefined;
  alias?: string | undefined;
  /** Adds an update that changes nothing, because Archon dates a dmail by its last update. */
  dated?: boolean | undefined;
}

/** Makes an asset and, unless it expires, lists it as its controller's. */
export async function createAsset(session: Session, data: unknown, options: AssetOptions = {}): Promise<string> {
  const owner = session.as(options.controller);
  const controller = owner.actor.did;
  // Encrypted data differs at each attempt, so a repeat is recognised by its kind: the names of its members.
  const key = [controller, ...(isJsonObject(data) ? Object.keys(data).sort() : [])].join();
  const intent = { type: 'asset', key, controller, listed: !options.validUntil, alias: options.alias } as const;
  await reconcileUnconfirmed(owner, intent);
  return create(owner, data, { ...options, intent }, [session.keymaster.defaultRegistry]);
}

/** Makes an asset that lasts `lifetimeMs` unless told otherwise. It avoids blockchains, which charge a fee. */
export function createEphemeralAsset(session: Session, data: unknown, lifetimeMs: number, options: AssetOptions = {}) {
  const validUntil = options.validUntil ?? new Date(session.now().getTime() + lifetimeMs).toISOString();
  const registries: Preferences = ['hyperswarm', session.keymaster.defaultRegistry, 'local'];
  return create(session.as(options.controller), data, { ...options, validUntil }, registries);
}

/** Refuses now what `createAsset` would refuse, for callers who have something to upload first. */
export function checkAssetOptions(session: Session, { registry, controller, validUntil, alias }: AssetOptions): void {
  session.as(controller).actor;
  if (registry) checkRegistryName(registry);
  if (validUntil && !isRealDate(validUntil)) throw invalidParameter('options.validUntil (not a date that exists)');
  if (alias) unusedName(session.wallet, alias, 'alias');
}

export function checkRegistryName(registry: string): void {
  if (!isRegistryName(registry)) throw invalidParameter('registry');
}

/** Registries in order of preference. */
type Preferences = [string, ...string[]];

type Creation = AssetOptions & { intent?: Intent };

async function create(session: Session, data: unknown, options: Creation, defaults: Preferences): Promise<string> {
  checkAssetOptions(session, options);
  if (!data) throw invalidParameter('data');
  const { registry, validUntil, alias } = options;
  const did = await session.keymaster.store.locks.shared(SIGNING_LOCK, () =>
    register(session, data, registry ? [registry] : defaults, options),
  );
  if (validUntil && !alias) return did;

  const record = (name?: string) =>
    session.updateActor((id, wallet) => {
      if (!validUntil) id.owned = withDid(id.owned, did);
      if (name) setAlias(wallet, name, did);
      return true;
    });
  if (!(await unlessRefused(record(alias)))) {
    await record();
    session.note(`The asset was made, but without the alias ${alias}: another call took that name meanwhile.`);
  }
  return did;
}

/** Tries the stored key and the preferred registry first, in one request. If the node refuses, looks both up. */
async function register(session: Session, data: unknown, preferred: Preferences, options: Creation): Promise<string> {
  const { validUntil, dated, intent } = options;
  const { localIds } = session.keymaster;
  const controller = session.actor.did;
  const build = (registry: string, signer: Signer) =>
    assetOperation(session, { controller, data, registry, validUntil }, signer);
  const send = async (operation: Awaited<ReturnType<typeof build>>, signer: Signer) => {
    const did = await submit(session, operation, intent);
    if (dated) await addDate(session, did, operation, signer);
    return did;
  };

  if (preferred[0] === 'local' || !localIds.has(controller)) {
    try {
      const signer = storedSigner(session);
      return await send(await build(preferred[0], signer), signer);
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  }

  const [signer, offered] = await Promise.all([controllerKey(session), session.node.registries()]);
  const agent = await session.resolve(controller, { confirm: true });
  const isLocal = agent.didDocumentRegistration?.registry === 'local';
  const registry = isLocal ? 'local' : (preferred.find((name) => offered.includes(name)) ?? preferred[0]);
  localIds[isLocal ? 'add' : 'delete'](controller);
  const operation = await build(registry, signer);
  checkRegistries(operation, offered, agent);
  const did = await send(operation, signer);
  if (registry !== preferred[0]) {
    const reason = isLocal ? 'its controller is on the local registry' : 'the node does not offer that';
    session.note(`${did} is on the ${registry} registry, not ${preferred[0]}: ${reason}.`);
  }
  return did;
}

/**
 * Sends the empty update that gives an asset an `updated` date. Nobody else knows the DID yet, so it needs no lock.
 * The asset is usable without it, so a failure is only a note.
 */
async function addDate(
  session: Session,
  did: string,
  { data, blockid }: { data: unknown; blockid?: string | undefined },
  signer: Signer,
) {
  const update = { type: 'update', did, previd: didSuffix(did), blockid, doc: { didDocumentData: data } } as const;
  await submit(session, sign(session, update, signer)).catch((error) => {
    session.note(`${did} was made, but other wallets may show it without a date: ${messageOf(error)}`);
  });
}

interface NewAsset {
  controller: string;
  data: unknown;
  registry: string;
  validUntil?: string | undefined;
}

export async function assetOperation(session: Session, asset: NewAsset, signer: Signer) {
  const { controller, data, registry, validUntil } = asset;
  const blockid = await latestBlockId(session, registry);
  const registration = { version: 1, type: 'asset', registry, ...(validUntil && { validUntil }) } as const;
  const created = session.now().toISOString();
  return sign(session, { type: 'create', created, blockid, registration, controller, data } as const, signer);
}
