import { isObject, type Json, type JsonObject, openVcon, parseRfc3339, VconError } from '@strongroom/vcon';
import { type KeptVersion, type MetadataLevel, StoreError } from '@strongroom/vcon-store';
import type { SchemaElement } from 'hyparquet-writer';

const TYPES = {
  uuid: { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16, logical_type: { type: 'UUID' } },
  time: { type: 'INT64', logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'NANOS' } },
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  bytes: { type: 'BYTE_ARRAY' },
  boolean: { type: 'BOOLEAN' },
  int32: { type: 'INT32' },
  int64: { type: 'INT64' },
} satisfies Record<string, Partial<SchemaElement>>;

type Cell = string | number | bigint | boolean | Buffer | null;
export type Row = Cell[];

interface Source {
  kept: KeptVersion;
  sealed: Buffer;
  /** Absent if the vCon is encrypted, or could not be read. */
  vcon: JsonObject | undefined;
}

type Column = [name: string, type: keyof typeof TYPES, cell: (source: Source) => Cell];

const NONE: Column[] = [
  ['version', 'uuid', ({ kept }) => kept.version],
  ['stored_at', 'time', ({ kept }) => kept.storedAtNanoseconds],
  ['sealed', 'bytes', ({ sealed }) => sealed],
];
const COUNTS: Column[] = [
  ['form', 'text', ({ kept }) => kept.form],
  ['gzip', 'boolean', ({ kept }) => kept.gzip],
  ['size', 'int64', ({ kept }) => BigInt(kept.size)],
  ['created_at', 'time', ({ vcon }) => timeOf(vcon?.created_at)],
  ['updated_at', 'time', ({ vcon }) => timeOf(vcon?.updated_at)],
  ['party_count', 'int32', ({ vcon }) => listIn(vcon, 'parties')?.length ?? null],
  ['dialog_count', 'int32', ({ vcon }) => listIn(vcon, 'dialog')?.length ?? null],
];
const FULL: Column[] = [
  ['uuid', 'uuid', ({ kept }) => kept.uuid],
  ['subject', 'text', ({ vcon }) => (typeof vcon?.subject === 'string' ? vcon.subject : null)],
  ['parties', 'text', ({ vcon }) => contactsOf(listIn(vcon, 'parties'))],
];

const COLUMNS: Record<MetadataLevel, Column[]> = {
  none: NONE,
  counts: [...NONE, ...COUNTS],
  full: [...NONE, ...COUNTS, ...FULL],
};

export function schemaOf(level: MetadataLevel): SchemaElement[] {
  return COLUMNS[level].map(([name, type], index) => ({
    name,
    ...TYPES[type],
    repetition_type: index < NONE.length ? 'REQUIRED' : 'OPTIONAL',
  }));
}

/** A version's row, or undefined if its sealed body is missing. It is `unread` if that body does not open. */
export async function rowOf(kept: KeptVersion, level: MetadataLevel) {
  const sealed = await kept.sealed().catch(passOverDamage);
  if (!sealed) return undefined;
  const wanted = level !== 'none' && kept.form !== 'encrypted';
  const vcon = wanted ? await documentOf(kept).catch(passOverDamage) : undefined;
  const source = { kept, sealed, vcon };
  return { row: COLUMNS[level].map(([, , cell]) => cell(source)), unread: wanted && !vcon };
}

const documentOf = async (kept: KeptVersion) => openVcon(await kept.parserInput()).document;

function passOverDamage(error: unknown): undefined {
  if (error instanceof VconError || (error instanceof StoreError && error.code === 'damaged')) return undefined;
  throw error;
}

/** 64 bits of nanoseconds span only the years 1677 to 2262. */
function timeOf(value: Json | undefined): bigint | null {
  const time = typeof value === 'string' ? parseRfc3339(value) : undefined;
  return time !== undefined && BigInt.asIntN(64, time) === time ? time : null;
}

/** A missing list counts as empty. A value that is not a list gives undefined. */
function listIn(vcon: JsonObject | undefined, name: string): Json[] | undefined {
  const list = vcon && (vcon[name] ?? []);
  return Array.isArray(list) ? list : undefined;
}

function contactsOf(parties: Json[] | undefined): string | null {
  const contact = (party: Json) => (isObject(party) ? { tel: party.tel, mailto: party.mailto, name: party.name } : {});
  return parties ? JSON.stringify(parties.map(contact)) : null;
}
