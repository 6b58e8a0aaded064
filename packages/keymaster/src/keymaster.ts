import { Environment } from './core/environment.ts';
import { Session, type SessionOptions } from './core/session.ts';

/**
 * One wallet and one node. All work is done by functions that take a session:
 *
 * @example
 * const keymaster = new Keymaster({ walletPath, passphrase, node: new URL('http://localhost:4224') });
 * await createId(await keymaster.session(), 'alice');
 */
export class Keymaster extends Environment {
  /** Starts one call: reads the wallet and fixes the acting ID. */
  async session(options: SessionOptions = {}): Promise<Session> {
    const wallet = await this.store.read();
    return Session.start(this, wallet, await this.actingId.in(wallet), options);
  }

  /** The secrets that this process holds, for keeping them out of errors and logs. */
  secrets(): string[] {
    const wallet = this.store.lastSeen;
    const perId = Object.values(wallet?.data.ids ?? {}).flatMap(({ nostr, lightning = {} }) => [
      nostr?.nsec,
      ...[lightning, ...Object.values(lightning)].flatMap((keys) => [keys?.adminKey, keys?.invoiceKey]),
    ]);
    return [this.store.passphrase, wallet?.keys.mnemonic, ...perId].filter((secret) => typeof secret === 'string');
  }
}
