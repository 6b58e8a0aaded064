import { randomBytes, randomUUID } from 'node:crypto';
import {
  type DidcommRelay,
  didSuffix,
  type MailboxEntry,
  NodeError,
  type RelayAuth,
  sha256,
  verifyDigest,
} from '@strongroom/did-cid';
import type { Database, Sql } from './database.ts';
import { resolve } from './resolve.ts';

export const MAX_ENVELOPE_BYTES = 5 * 2 ** 20;
const MAX_MAILBOX_BYTES = 16 * 2 ** 20;
const MAX_RECIPIENTS = 256;
const MAX_OPEN_CHALLENGES = 10_000;
const CHALLENGE_LIFE_MS = 5 * 60_000;
const RETENTION_MS = 7 * 24 * 3_600_000;

/** The node's DIDComm mailboxes. Anyone may post; only the holder of a DID's key may read or remove. */
export class Relay implements DidcommRelay {
  /** What wallets in this process publish. The `.invalid` domain never resolves: only this node can deliver to it. */
  readonly endpoint = 'https://local.invalid/didcomm';
  readonly #database: Database;
  readonly #now: () => Date;
  /** When each open challenge expires, oldest first. */
  readonly #challenges = new Map<string, number>();

  constructor(database: Database, now: () => Date) {
    this.#database = database;
    this.#now = now;
  }

  /** Notes an address at which this relay is served, so that mail for it is filed here from now on. */
  addEndpoint(endpoint: string): void {
    this.#database.write((sql) => sql.run`INSERT OR IGNORE INTO relay_endpoints VALUES (${endpoint})`);
  }

  async challenge(): Promise<string> {
    const [oldest] = this.#challenges.keys();
    if (oldest && this.#challenges.size >= MAX_OPEN_CHALLENGES) this.#challenges.delete(oldest);
    const challenge = randomBytes(32).toString('base64url');
    this.#challenges.set(challenge, this.#now().getTime() + CHALLENGE_LIFE_MS);
    return challenge;
  }

  async post(envelope: string): Promise<string[]> {
    const bytes = Buffer.byteLength(envelope);
    if (bytes > MAX_ENVELOPE_BYTES) {
      throw new NodeError('too_large', `the envelope has ${bytes} bytes, and the limit is ${MAX_ENVELOPE_BYTES}`);
    }
    const mailboxes = mailboxesOf(envelope);
    return this.#database.write((sql) => {
      sql.run`DELETE FROM mail WHERE received < ${this.#oldestKept()}`;
      return mailboxes.map((mailbox) => {
        if (bytesIn(sql, mailbox) + bytes > MAX_MAILBOX_BYTES) throw new NodeError('rate_limited', 'mailbox is full');
        const id = randomUUID();
        sql.run`INSERT INTO mail VALUES (NULL, ${id}, ${mailbox}, ${this.#now().toISOString()}, ${bytes}, ${envelope})`;
        return id;
      });
    });
  }

  async fetch(auth: RelayAuth): Promise<MailboxEntry[]> {
    const mailbox = this.#authenticate(auth);
    return this.#database.read(
      (sql) =>
        sql.all`
          SELECT id, message, received FROM mail
          WHERE mailbox = ${mailbox} AND received >= ${this.#oldestKept()} ORDER BY position` as MailboxEntry[],
    );
  }

  async remove(auth: RelayAuth, ids: readonly string[]): Promise<number> {
    const mailbox = this.#authenticate(auth);
    const { changes } = this.#database.write(
      (sql) => sql.run`
        DELETE FROM mail WHERE mailbox = ${mailbox} AND id IN (SELECT value FROM json_each(${JSON.stringify(ids)}))`,
    );
    return changes;
  }

  /** Only to this relay's own addresses: the node never opens a connection. */
  async deliver(auth: RelayAuth, endpoint: string, envelope: string): Promise<string[]> {
    this.#authenticate(auth);
    const url = endpoint.replace(/\/+$/, '');
    const isOwn =
      url === this.endpoint || this.#database.read((sql) => sql.get`SELECT 1 FROM relay_endpoints WHERE url = ${url}`);
    if (isOwn) return this.post(envelope);
    throw new NodeError('unsupported', 'the built-in node delivers only to its own mailboxes');
  }

  /** Consumes the single-use challenge, checks the signature, and gives the signer's mailbox. */
  #authenticate({ did, challenge, signature }: RelayAuth): string {
    const expiry = this.#challenges.get(challenge) ?? 0;
    this.#challenges.delete(challenge);
    if (expiry <= this.#now().getTime()) throw new NodeError('unauthorized', 'invalid or expired challenge');
    const { didDocument } = this.#database.read((sql) => resolve(sql, did));
    const key = didDocument.verificationMethod?.[0]?.publicKeyJwk;
    if (!verifyDigest(sha256(challenge), Buffer.from(signature, 'hex'), key)) {
      throw new NodeError('unauthorized', 'signature verification failed');
    }
    return didSuffix(did);
  }

  #oldestKept(): string {
    return new Date(this.#now().getTime() - RETENTION_MS).toISOString();
  }
}

function bytesIn(sql: Sql, mailbox: string): number {
  return (sql.get`SELECT total(bytes) AS used FROM mail WHERE mailbox = ${mailbox}` as { used: number }).used;
}

function mailboxesOf(envelope: string): string[] {
  let mailboxes: string[] = [];
  try {
    const { recipients }: { recipients: { header: { kid: string } }[] } = JSON.parse(envelope);
    mailboxes = [...new Set(recipients.map(({ header }) => didSuffix(header.kid.replace(/#.*/s, ''))))];
  } catch {
    // Refused below, like an envelope with no recipients.
  }
  if (mailboxes.length > 0 && mailboxes.length <= MAX_RECIPIENTS) return mailboxes;
  throw new NodeError('invalid_request', `not a DIDComm envelope with 1 to ${MAX_RECIPIENTS} recipients`);
}
