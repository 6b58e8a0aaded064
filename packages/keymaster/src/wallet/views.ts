import type { DecryptedWallet, IdInfo } from '../store/forms.ts';
import type { OpenWallet } from '../store/wallet-store.ts';

export { sealWallet as storedForm } from '../store/wallet-store.ts';

/** Everything, keys included. `recovered` is left out: whatever is restored from this form gets its own. */
export const decryptedForm = ({ seed, data: { recovered: _, ...data } }: OpenWallet): DecryptedWallet => ({
  version: 2,
  seed,
  ...data,
});

/** The same shape with only the members known to hold no key. What other programs added could be anything. */
export function withoutSecrets({ data: { counter, ids, current, aliases } }: OpenWallet) {
  const shown = Object.entries(ids).map(([name, id]) => [name, publicPart(id)]);
  return { version: 2, seed: {}, counter, ids: Object.fromEntries(shown), current, aliases };
}

function publicPart({ did, account, index, owned, held, addresses, dmail, notices }: IdInfo) {
  return { did, account, index, owned, held, addresses, dmail, notices };
}
