import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repository } from '../../support/processes.ts';

export const KIB = 1024;
export const MIB = 1024 * KIB;

let seed = 20270102;

/** Park and Miller's generator, so that every run stores the same texts. */
function random(below: number): number {
  seed = (seed * 48271) % 0x7fffffff;
  return seed % below;
}

export const inTurn = <Item>(items: readonly Item[], turn: number) => items[turn % items.length] as Item;

export const pick = <Item>(items: readonly Item[]) => inTurn(items, random(items.length));

const docs = join(repository, 'docs');
const words = readdirSync(docs, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.md'))
  .flatMap((file) => readFileSync(join(docs, file), 'utf8').match(/(?<= )[A-Za-z]+[,.]?(?=\s)/g) ?? []);

/** Runs of three words drawn from the manual: English that never repeats a passage, and so compresses like speech. */
function english(bytes: number): string {
  let text = '';
  while (text.length < bytes) {
    const start = random(words.length - 3);
    text += `${words.slice(start, start + 3).join(' ')} `;
  }
  return text.slice(0, bytes);
}

const UUID_SLOT = '00000000-0000-0000-0000-000000000000';
const TIME = '2026-10-25T09:30:00Z';

/** JSON around a uuid, serialised once, so that making a request costs the client next to nothing. */
export class Template {
  readonly #before: Buffer;
  readonly #after: Buffer;

  constructor(json: string) {
    const [before = '', after = ''] = json.split(UUID_SLOT);
    this.#before = Buffer.from(before);
    this.#after = Buffer.from(after);
  }

  get bytes(): number {
    return this.#before.length + UUID_SLOT.length + this.#after.length;
  }

  fill(uuid: string = randomUUID()): Buffer[] {
    return [this.#before, Buffer.from(uuid), this.#after];
  }
}

/** A chat of about this size, in messages of up to 4 KiB, whose uuid a `Template` fills in. */
export function sampleVcon(bytes: number, caller = '+1-555-0100') {
  const messages = Math.ceil(bytes / (4 * KIB));
  const dialog = Array.from({ length: messages }, (_, turn) => ({
    type: 'text',
    start: TIME,
    parties: [0, 1],
    originator: turn % 2,
    mediatype: 'text/plain',
    encoding: 'none',
    body: english(Math.floor((bytes - 200) / messages) - 135),
  }));
  const parties = [{ name: 'Customer', tel: caller }, { name: 'Support' }];
  return { vcon: '0.4.0', uuid: UUID_SLOT, created_at: TIME, parties, dialog };
}

export type SampleVcon = ReturnType<typeof sampleVcon>;

export const templateOf = (value: unknown) => new Template(JSON.stringify(value));

/** 70% of 2 KiB, 25% of 16 KiB and 5% of 256 KiB, evenly interleaved. */
export const mix = () =>
  Array.from({ length: 100 }, (_, index) =>
    sampleVcon((index % 20 === 0 ? 256 : (index % 20) % 4 === 2 ? 16 : 2) * KIB),
  );

export const smallVcons = () => Array.from({ length: 500 }, () => templateOf(sampleVcon(2 * KIB)));
