import assert from 'node:assert/strict';
import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { runSql } from '@strongroom/vcon-store/testing';
import { scriptCommand, start, temporaryFolder } from '../../support/processes.ts';
import type { Endpoint } from '../connection.ts';
import { median, milliseconds, printTable, type Suite } from '../measure.ts';
import { type Backend, backends } from './backends.ts';
import { peakMiB } from './flood.ts';
import { KIB, MIB } from './samples.ts';
import { type Site, searchAll, startSite } from './site.ts';

/** Noise, so that nothing is gained by compressing. Its length is a multiple of three, so its base64 can be repeated. */
const SOUND = randomBytes(3 * 256 * KIB);
const BASE64 = Buffer.from(SOUND.toString('base64url'));

/** An hour of two-channel, 16-bit, 8 kHz WAV is 154 MB as base64. */
const HOUR = Math.round(153_600_000 / BASE64.length);
const GIBIBYTE = (1024 * MIB) / BASE64.length - 1;
const ROUNDS = 3;

function callOf(blocks: number) {
  const uuid = randomUUID();
  const dialog = [{ type: 'recording', mediatype: 'audio/wav', encoding: 'base64url', body: 'AUDIO' }];
  const analysis = [{ type: 'transcript', dialog: 0, body: 'I would like a refund for the blue kettle.' }];
  const [before = '', after = ''] = JSON.stringify({ uuid, dialog, analysis }).split('AUDIO');
  return { uuid, pieces: [Buffer.from(before), ...Array<Buffer>(blocks).fill(BASE64), Buffer.from(after)] };
}

const digestOf = (pieces: Buffer[]) =>
  pieces.reduce((hash, piece) => hash.update(piece), createHash('sha256')).digest('hex');

/** Streams both ways, and gives the SHA-256 of the answer. */
async function exchange(
  { url, ca, headers }: Endpoint,
  method: string,
  path: string,
  pieces: Buffer[] = [],
  more = {},
) {
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const sending = request(new URL(path, url), {
    method,
    ca,
    agent: false,
    headers: { ...headers, ...more, 'content-length': length },
  });
  const [response] = (await once(Readable.from(pieces).pipe(sending), 'response')) as [IncomingMessage];
  const hash = createHash('sha256');
  for await (const chunk of response) hash.update(chunk);
  assert.ok((response.statusCode ?? 500) < 300, `${method} ${path} answered ${response.statusCode}`);
  return hash.digest('hex');
}

/** Sealed bytes of bodies, manifests and blobs. An extent is the length of a chunk, wherever that is kept. */
async function sealedBytes({ dataFolder, environment }: Site): Promise<number> {
  const { VCON_DATABASE_URL: connectionString }: NodeJS.ProcessEnv = environment;
  const database = connectionString ? { postgres: { connectionString } } : { directory: dataFolder };
  const bodies = await runSql<{ size: number }>(database, 'SELECT length(body) AS size FROM versions');
  let bytes = bodies.reduce((sum, { size }) => sum + size, 0);
  for (const part of await runSql<{ extents: Uint8Array }>(database, 'SELECT extents FROM blob_parts')) {
    const extents = Buffer.from(part.extents);
    for (let at = 0; at < extents.length; at += 4) bytes += extents.readUInt32BE(at);
  }
  return bytes;
}

async function measure(backend: Backend, blocks: number, rounds: number) {
  await using site = await startSite(await backend.emptyStore());
  await using folder = await temporaryFolder();
  const { endpoint, setupFile } = site;
  const floorArguments = [join(folder.path, 'floor'), setupFile('localhost.pem'), setupFile('localhost.key')];
  await using floor = await start(
    scriptCommand(new URL('streaming-floor.ts', import.meta.url), ...floorArguments),
    /port=(\d+)\n/,
  );
  const bare = { ...endpoint, url: new URL(`https://127.0.0.1:${floor.announced}`) };

  const times = { floor: [] as number[], store: [] as number[], append: [] as number[] };
  let call = callOf(blocks);
  let grown = 0;
  for (let round = 0; round < rounds; round++) {
    call = callOf(blocks);
    const { uuid, pieces } = call;
    times.floor.push(await milliseconds(() => exchange(bare, 'POST', '/', pieces)));
    times.store.push(await milliseconds(() => exchange(endpoint, 'POST', '/vcons', pieces)));
    assert.equal(await exchange(endpoint, 'GET', `/vcons/${uuid}`), digestOf(pieces));
    const before = await sealedBytes(site);
    times.append.push(await milliseconds(() => site.api('POST', `/vcons/${uuid}/append`, { tags: ['status:open'] })));
    grown = Math.max(grown, (await sealedBytes(site)) - before);
  }

  assert.equal(await searchAll(site, { query: 'kettle' }), rounds);
  assert.match((await site.api<{ text: string }>('GET', `/vcons/${call.uuid}/transcript`)).text, /kettle/);
  const audio = `/vcons/${call.uuid}/audio?dialog=0`;
  assert.equal(await exchange(endpoint, 'GET', audio), digestOf(Array<Buffer>(blocks).fill(SOUND)));
  const seek = await milliseconds(async () => {
    assert.equal(await exchange(endpoint, 'GET', audio, [], { range: `bytes=-${SOUND.length}` }), digestOf([SOUND]));
  });

  const [store, append] = [median(times.store), median(times.append)];
  return [
    store,
    median(times.floor),
    store / median(times.floor),
    append,
    append / store,
    grown / 1000,
    seek,
    peakMiB(site),
  ];
}

/** Stores a long call, reads it back byte for byte, tags, searches, transcribes and plays it. */
export async function benchRecordings({ full }: Suite): Promise<void> {
  const rows = [];
  for await (const backend of backends()) {
    rows.push([`${backend.name}, 154 MB`, ...(await measure(backend, HOUR, ROUNDS))]);
    if (full) rows.push([`${backend.name}, 1 GiB`, ...(await measure(backend, GIBIBYTE, 1))]);
  }
  const header = [
    'Call',
    'Store, ms',
    'Floor, ms',
    '× floor',
    'Tag, ms',
    'Of a store',
    'Tag, kB',
    'Seek, ms',
    'Peak, MiB',
  ];
  printTable('vcon-server: long recordings', header, rows);
}
