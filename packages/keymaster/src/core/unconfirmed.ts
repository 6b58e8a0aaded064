// Operations that were sent but never confirmed, and that would do harm if lost or repeated: a new ID, a new asset and
// a key rotation. They wait in a file beside the wallet until a later write finds out what became of them.
import { didSuffix, opid } from '@strongroom/did-cid';
import { z } from 'zod';
import { keymasterError, messageOf } from '../errors.ts';
import type { WalletData } from '../store/forms.ts';
import { openWithRoot } from '../store/wallet-store.ts';
import { idByDid, lookupLocally, setAlias, withDid } from './names.ts';
import type { Session } from './session.ts';

const FILE = 'unconfirmed';
/** A request that has not reached the node's database after this long never will. */
export const IN_TRANSIT_MS = 15 * 60_000;

/** What an operation was for. Two with the same `key` may be the same call made twice. */
const Intent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('id'), key: z.string(), account: z.number() }),
  z.object({ type: z.literal('rotation'), key: z.string() }),
  z.object({
    type: z.literal('asset'),
    key: z.string(),
    controller: z.string(),
    listed: z.boolean(),
    alias: z.string().optional(),
  }),
]);
const Sent = z.object({ did: z.string(), versionId: z.string(), previd: z.string().optional() });
const Entry = Sent.extend({ intent: Intent, node: z.string(), at: z.number() });
const Journal = z.object({ version: z.literal(1), entries: z.array(Entry) });

export type Intent = z.infer<typeof Intent>;
export type Sent = z.infer<typeof Sent>;
type Entry = z.infer<typeof Entry>;

/** Whether the node holds an operation. It is `superseded` if another change took its place in the history. */
export async function outcomeOf(
  { node }: Session,
  { did, versionId, previd }: Sent,
): Promise<'stored' | 'absent' | 'superseded'> {
  const { didResolutionMetadata, didDocumentMetadata: latest } = await node.resolve(did);
  if (!previd) return didResolutionMetadata.error ? 'absent' : 'stored';
  if (latest.versionId === versionId) return 'stored';
  if (latest.versionId === previd) return 'absent';
  const [history = []] = await node.exportDids([did]);
  return history.some(({ operation }) => opid(operation) === versionId) ? 'stored' : 'superseded';
}

export function rememberUnconfirmed(session: Session, sent: Sent, intent: Intent): Promise<void> {
  const entry = { ...sent, intent, node: nodeOf(session), at: session.now().getTime() };
  return change(session, (entries) => [...entries, entry]);
}

/**
 * Call before a write. Adds to the wallet whatever the node turns out to have stored, and throws if that was, or still
 * may be, the very thing that the caller is about to do again.
 */
export async function reconcileUnconfirmed(session: Session, next: Pick<Intent, 'type' | 'key'>): Promise<void> {
  const entries = entriesIn(session, session.keymaster.store.readSideFile(FILE));
  for (const entry of entries.filter(({ node }) => node === nodeOf(session))) {
    const isRepeat = entry.intent.type === next.type && entry.intent.key === next.key;
    const outcome = await outcomeOf(session, entry).catch((error) => {
      if (!isRepeat) return undefined;
      throw keymasterError(
        `this change was not sent, because it is still unknown whether ${describe(entry)} was made. ` +
          `Try again when the node answers. Cause: ${messageOf(error)}`,
      );
    });
    if (!outcome || (outcome === 'absent' && session.now().getTime() - entry.at < IN_TRANSIT_MS)) continue;

    const kept = outcome === 'stored' ? await session.updateWallet((wallet) => addToWallet(wallet, entry)) : '';
    await change(session, (all) => all.filter(({ versionId }) => versionId !== entry.versionId));
    if (outcome !== 'stored') continue;
    const message = `${describe(entry)} was made after all${kept}`;
    if (isRepeat) {
      throw keymasterError(
        `this change was not sent, because ${message}. The earlier call got no further. Go on from there, or call again to make another`,
      );
    }
    session.note(`Apart from this call: ${message}.`);
  }
}

function describe({ did, intent, at }: Entry): string {
  const what = { id: 'the ID', asset: 'the asset', rotation: 'the key rotation of' }[intent.type];
  return `${what} ${did}, sent at ${new Date(at).toISOString()},`;
}

/** Records the stored ID or asset in the wallet. Returns a sentence about that, to append to the note. */
function addToWallet(wallet: WalletData, { did, intent }: Entry): string {
  // A rotation saves its key index before it is sent.
  if (intent.type === 'rotation') return '';
  if (intent.type === 'id') {
    if (idByDid(wallet, did)) return '';
    const name = lookupLocally(wallet, intent.key) ? `id-${didSuffix(did).slice(-12)}` : intent.key;
    wallet.ids[name] = { did, account: intent.account, index: 0 };
    wallet.current ||= name;
    return `. It is now in the wallet as "${name}": archon_use_id switches to it`;
  }
  const owner = idByDid(wallet, intent.controller);
  if (owner && intent.listed) owner.owned = withDid(owner.owned, did);
  if (!intent.alias || lookupLocally(wallet, intent.alias)) return '';
  setAlias(wallet, intent.alias, did);
  return `. It now has the alias "${intent.alias}"`;
}

const nodeOf = ({ keymaster }: Session) => keymaster.gateway?.origin ?? 'local';

/** Sealed, because it holds names that the wallet keeps private. What another wallet left here does not open. */
function entriesIn(session: Session, text: string | undefined): Entry[] {
  const content = text && session.hasWallet ? openWithRoot(session.keys, text) : undefined;
  if (!content) return [];
  const journal = Journal.safeParse(content).data;
  if (!journal) throw keymasterError(`the file "${FILE}" in the wallet's state folder is from a newer release`);
  return journal.entries;
}

async function change(session: Session, edit: (entries: Entry[]) => Entry[]): Promise<void> {
  await session.keymaster.store.updateSideFile(FILE, (text) => {
    const entries = edit(entriesIn(session, text));
    return entries.length > 0 ? session.keys.sealToRoot(JSON.stringify({ version: 1, entries })) : '';
  });
}
