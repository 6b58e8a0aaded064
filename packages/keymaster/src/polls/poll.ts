import { isValidDate } from '@strongroom/did-cid';
import { z } from 'zod';
import { whyNot } from '../core/revoked.ts';
import type { Session } from '../core/session.ts';
import { conformsTo } from '../core/shape.ts';
import { invalidParameter, WalletError } from '../errors.ts';
import { readJsonItem } from '../vaults/items.ts';
import { memberId, openVault, rosterOf, type Vault } from '../vaults/vault.ts';

/** A poll is a vault whose members are the voters. Besides these two items, it has one for each recorded ballot. */
export const CONFIG_ITEM = 'poll';
export const RESULTS_ITEM = 'results';

const Config = z.object({
  version: z.number().optional(),
  name: z.string().optional(),
  description: z.string(),
  options: z.array(z.string()),
  deadline: z.string().refine(isValidDate),
});
export type PollConfig = z.infer<typeof Config>;

export interface Poll {
  vault: Vault;
  config: PollConfig;
}

export async function configIn(session: Session, vault: Vault): Promise<PollConfig | undefined> {
  const config = await readJsonItem(session, vault, CONFIG_ITEM);
  return conformsTo(Config, config) ? config : undefined;
}

export const notAPoll = (reason = 'not a poll') => invalidParameter(`pollId (${reason})`);

export async function asPoll(session: Session, vault: Vault): Promise<Poll> {
  const config = await configIn(session, vault);
  if (!config) throw notAPoll();
  return { vault, config };
}

export async function openPoll(session: Session, ref: string): Promise<Poll> {
  const asset = await session.resolve(ref);
  let vault: Vault;
  try {
    vault = openVault(session, asset);
  } catch (error) {
    if (!(error instanceof WalletError)) throw error;
    throw error.code === 'invalid-parameter' ? notAPoll(whyNot('a poll', asset)) : notAPoll(error.message);
  }
  return asPoll(session, vault);
}

export const hasClosed = (session: Session, { deadline }: PollConfig) => session.now().getTime() > Date.parse(deadline);

/** What a vote means, or `undefined` if the poll has no such choice. 0 spoils the ballot; options count from 1. */
export const optionFor = ({ options }: PollConfig, vote: number) => ['spoil', ...options][vote];

/** The name of the item that records a voter's ballot. Item names take at most 32 characters. */
export const ballotName = ({ sealed }: Vault, voter: string) => memberId(sealed, voter).slice(0, 32);

export const ballotNames = ({ items }: Vault) =>
  Object.keys(items).filter((name) => name !== CONFIG_ITEM && name !== RESULTS_ITEM);

/** Everyone who may vote, the owner included, by the name of their ballot. */
export function eligibleVoters(session: Session, vault: Vault): Map<string, string> {
  const voters = [vault.owner, ...Object.keys(rosterOf(session, vault)?.members ?? {})];
  return new Map(voters.map((voter) => [ballotName(vault, voter), voter]));
}
