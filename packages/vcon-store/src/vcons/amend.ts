import { setTimeout as sleep } from 'node:timers/promises';
import { recordFailure } from '../audit/record.ts';
import type { TenantContext } from '../context.ts';
import { asBuffer } from '../crypto/seal.ts';
import { hasCode } from '../errors.ts';
import { tenantNumber } from '../ids.ts';
import type { Reader } from '../reader/reader.ts';
import { BodyReader } from './body.ts';
import { APPEND } from './history.ts';
import { withKeys } from './scan.ts';
import { VCON, VCON_WITH_BODY, type VconRow } from './vcon.ts';
import type { BodyRow } from './version.ts';
import { replaceable, replaceRule, type Stored, storeVcon } from './write.ts';

/** Makes the next version's bytes from the current ones. It runs again if another writer gets in first. */
export type Amendment = (bytes: Buffer, reader: Pick<Reader, 'ask'>) => Promise<Uint8Array>;

/** Awaited before the current version, whose text has this size, is loaded. */
export type MakeRoom = (textSize: number) => Promise<unknown>;

const action = APPEND;
const MAX_ATTEMPTS = 20;
const BACKOFF_MS = 10;

/** The last amendment in line for each vCon. Those of one process wait their turn rather than race. */
const lastInLine = new Map<string, Promise<unknown>>();

/** Adds a version made from the current one, which must be `expected` if that is given. The caller sees neither. */
export function amendVcon(
  context: TenantContext,
  uuid: string,
  amend: Amendment,
  expected?: string,
  makeRoom?: MakeRoom,
): Promise<Stored> {
  return inLine(context, uuid, async () => {
    if (makeRoom) await makeRoom(await textSizeOf(context, uuid));
    return amendCurrent(context, uuid, amend, expected);
  });
}

/** Runs a change to a vCon once this process has finished those that it began earlier. */
export async function inLine<Result>(
  { tenant }: TenantContext,
  uuid: string,
  change: () => Promise<Result>,
): Promise<Result> {
  const line = tenant + uuid;
  const turn = lastInLine.get(line)?.then(change, change) ?? change();
  lastInLine.set(line, turn);
  try {
    return await turn;
  } finally {
    if (lastInLine.get(line) === turn) lastInLine.delete(line);
  }
}

async function amendCurrent(
  context: TenantContext,
  uuid: string,
  amend: Amendment,
  expected?: string,
): Promise<Stored> {
  for (let attempt = 1; ; attempt++) {
    const current = await openCurrent(context, uuid).catch((error) =>
      recordFailure(context, { action, target: uuid }, error),
    );
    const bytes = asBuffer(await amend(current.bytes, context.reader));
    const rule = replaceRule(expected ?? current.version, action, { unlessSame: true });
    try {
      return await storeVcon(context, { uuid, form: 'unsigned', bytes }, rule);
    } catch (error) {
      if (!hasCode(error, 'precondition-failed') || expected || attempt === MAX_ATTEMPTS) throw error;
      await sleep(Math.random() * attempt * BACKOFF_MS);
    }
  }
}

async function textSizeOf(context: TenantContext, uuid: string): Promise<number> {
  const { tenant } = context;
  const [row] = await context.driver.query<VconRow>(VCON.text, tenantNumber(tenant), [uuid]);
  return row?.inflated_size ?? row?.size ?? 0;
}

async function openCurrent(context: TenantContext, uuid: string) {
  const { tenant, rows } = await withKeys<VconRow<BodyRow>>(context, VCON_WITH_BODY.text, [[uuid]]);
  const row = replaceable(rows[0]);
  return { version: row.id, bytes: await new BodyReader(tenant, row, context.objects).bytes() };
}
