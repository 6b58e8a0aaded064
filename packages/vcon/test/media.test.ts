import { createHash, generateKeyPairSync, randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { FlattenedSign } from 'jose';
import { describe, expect, test } from 'vitest';
import {
  checkVcon,
  decodedMedia,
  digestOfLayout,
  LayoutReader,
  loadedSource,
  mapBlobs,
  maskedView,
  openVcon,
  outlineOf,
  readConversation,
  recordingOf,
  splitVcon,
  standInAt,
  verifySignatures,
  withoutCopies,
  withoutMedia,
} from '../src/index.ts';
import { UUID } from './support.ts';

const OPTIONS = { maxInflatedBytes: 2 ** 30, maxTextBytes: 2 ** 26, supportedCritical: [] };

const noise = (size, seed = 0) => createHash('shake256', { outputLength: size }).update(String(seed)).digest();
const unicodeEscape = (character) => `\\u00${character.charCodeAt(0).toString(16).toUpperCase()}`;

/** Each gives the JSON string that some writer makes of some bytes. */
const SPELLINGS = {
  base64url: (bytes) => `"${bytes.toString('base64url')}"`,
  base64: (bytes) => `"${bytes.toString('base64')}"`,
  php: (bytes) => SPELLINGS.base64(bytes).replaceAll('/', '\\/'),
  dotnet: (bytes) => SPELLINGS.base64(bytes).replace(/[+=]/g, unicodeEscape),
  mime: (bytes) => JSON.stringify(bytes.toString('base64').replace(/.{1,76}/g, '$&\r\n')),
  dataUri: (bytes) => `"data:audio\\/wav;base64,${bytes.toString('base64')}"`,
};

const recording = (body) => `{"type":"recording","mediatype":"audio/wav","encoding":"base64","body":${body}}`;
const call = (dialogs, rest = '') => Buffer.from(`{"uuid":"${UUID}",${rest}"dialog":[${dialogs}]}`);
const signed = (bytes) => Buffer.from(`{"payload":"${bytes.toString('base64url')}","signatures":[]}`);
const WRAPPINGS = { gzip: (bytes) => gzipSync(bytes, { level: 1 }), signed };

async function split(bytes, cutsAt = [65_536], options = {}) {
  const blobs = new Map();
  async function* chunks() {
    for (let at = 0, turn = 0; at < bytes.length; turn++) {
      const size = cutsAt[turn % cutsAt.length];
      yield bytes.subarray(at, at + size);
      at += size;
    }
  }
  const createBlob = () => {
    const pieces = [];
    return {
      write: async (piece) => void pieces.push(Buffer.from(piece)),
      async end(digest) {
        const id = randomUUID();
        blobs.set(id, Buffer.concat(pieces));
        return { id, digest };
      },
    };
  };
  const layout = withoutCopies(await splitVcon(chunks(), { ...OPTIONS, createBlob, ...options }));
  const reader = new LayoutReader(layout, ({ id }) => loadedSource(blobs.get(id).length, () => blobs.get(id)));
  const used = new Set();
  mapBlobs(layout, ({ id }) => used.add(blobs.get(id)));
  const stored = [...used].reduce((sum, blob) => sum + blob.length, 0);
  return { layout, reader, stored, skeleton: await reader.skeleton() };
}

const verdict = async (check) => {
  try {
    return (await check()).uuid;
  } catch (error) {
    return error.code ?? error;
  }
};
const splitVerdict = (bytes, cutsAt?, options?) =>
  verdict(async () => checkVcon((await split(bytes, cutsAt, options)).skeleton, OPTIONS));

const chunkSizes = fc
  .array(fc.oneof(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 200_000 })), { maxLength: 6 })
  .map((sizes) => [...sizes, 9973]);

describe('splitting a vCon', () => {
  test('loses no byte, and changes nothing that is read from it, however it is spelt, wrapped and chunked', async () => {
    const sounds = fc.array(
      fc.tuple(fc.integer({ min: 48_000, max: 200_000 }), fc.constantFrom(...Object.values(SPELLINGS))),
      { minLength: 1, maxLength: 3 },
    );
    const wrappings = fc.constantFrom(
      [],
      ['gzip'],
      ['signed'],
      ['gzip', 'signed'],
      ['signed', 'gzip', 'signed', 'gzip'],
    );
    const property = fc.asyncProperty(
      sounds,
      wrappings,
      chunkSizes,
      fc.string({ unit: 'grapheme' }),
      fc.nat(),
      async (sounds, wrappings, sizes, subject, at) => {
        const audio = sounds.map(([size], index) => noise(size, index));
        const dialogs = sounds.map(([, spell], index) => recording(spell(audio[index])));
        const text = call(dialogs, `"subject":${JSON.stringify(`\\"${subject}`.repeat(at % 3000))},`);
        const bytes = wrappings.reduce((inner, name) => WRAPPINGS[name](inner), text);
        const { layout, reader, skeleton } = await split(bytes, sizes);
        expect((await reader.body.read()).equals(bytes)).toBe(true);
        expect(digestOfLayout(layout)).toEqual(digestOfLayout((await split(bytes)).layout));

        const [whole, opened] = [openVcon(bytes), openVcon(skeleton)];
        expect(maskedView(opened)).toEqual(maskedView(whole));
        expect(JSON.stringify(await readConversation(opened))).toBe(JSON.stringify(await readConversation(whole)));
        expect(outlineOf(skeleton)).toEqual(outlineOf(bytes));
        expect(withoutMedia(opened.text)).toBe(withoutMedia(whole.text));
        for (const [index, sound] of audio.entries()) {
          const media = reader.media.get(standInAt(recordingOf(opened, index).base64)?.id);
          if (sound.length > 49_200) expect(media).toBeDefined();
          if (!media) continue;
          const range = [at % sound.length, (at % sound.length) + (at % 70_001)];
          expect(decodedMedia(media).size).toBe(sound.length);
          expect((await decodedMedia(media).read(...range)).equals(sound.subarray(...range))).toBe(true);
        }
      },
    );
    await fc.assert(property, { seed: 16, numRuns: 40 });
  }, 60_000);

  test('judges damaged JSON as the parser judges the whole of it', async () => {
    const text = call([recording(SPELLINGS.php(noise(60_000))), recording(SPELLINGS.base64url(noise(60_000)))]);
    const junk = fc.constantFrom(
      '"',
      '\\',
      '\n',
      ' ',
      '=',
      '\\u00',
      '\\u0041',
      '\\ud800',
      '\xff',
      '","body":"',
      '}',
      '',
    );
    const place = fc.oneof(
      fc.nat(200),
      fc.nat(),
      fc.nat(12).map((back) => -1 - back),
    );
    const damage = (bytes, [at, inserted]) =>
      Buffer.concat([
        bytes.subarray(0, at % bytes.length),
        Buffer.from(inserted, 'latin1'),
        bytes.subarray((at % bytes.length) + 1 || bytes.length),
      ]);
    const property = fc.asyncProperty(fc.tuple(place, junk), fc.nat(2), chunkSizes, async (edit, where, sizes) => {
      const bytes = [damage(text, edit), signed(damage(text, edit)), damage(signed(text), edit)][where];
      expect(await splitVerdict(bytes, sizes)).toBe(await verdict(() => checkVcon(bytes, OPTIONS)));
    });
    await fc.assert(property, { seed: 16, numRuns: 120 });
  }, 60_000);

  test.each(['php', 'mime'])('seeks far into %s base64', async (spelling) => {
    const audio = noise(3_000_001);
    const { reader } = await split(call([recording(SPELLINGS[spelling](audio))]));
    const decoded = decodedMedia([...reader.media.values()][0]);
    for (const range of [
      [0, 1],
      [786_000, 2_400_001],
      [2_999_998, 4e6],
    ]) {
      expect((await decoded.read(...range)).equals(audio.subarray(...range))).toBe(true);
    }
  });

  test('keeps gzip and signed payloads once', async () => {
    const chat = call([`{"type":"text","body":"${noise(300_000).toString('hex').replace(/.{8}/g, '$& ')}"}`]);
    for (const text of [call([recording(SPELLINGS.base64(noise(500_000)))]), chat]) {
      for (const bytes of [gzipSync(text), signed(text), signed(gzipSync(text))]) {
        expect((await split(bytes)).stored).toBeLessThan(bytes.length + 1000);
      }
    }
  });

  test('leaves text in the skeleton, and cuts silence and ciphertext', async () => {
    const words = 'Die Größe passt nicht. '.repeat(5000);
    const kept = [
      ...['utf8', 'latin1', 'utf16le'].map((charset) => Buffer.from(words, charset).toString('base64')),
      'alpha\nbeta\n'.repeat(9000),
      noise(60_000).toString('hex').replace(/.{64}/g, '$&\n'),
    ];
    const cut = [Buffer.alloc(90_000), Buffer.alloc(90_000, 0xff), Buffer.alloc(90_000, 0xd5), noise(90_000)];
    const cutsIn = async (body) => (await split(call([JSON.stringify({ body })]))).layout.cuts.length;
    for (const body of kept) expect(await cutsIn(body)).toBe(0);
    for (const bytes of cut) expect(await cutsIn(bytes.toString('base64'))).toBe(1);
  });

  test('does not hold a junk `payload` against an unsigned vCon', async () => {
    expect(await splitVerdict(call([], `"payload":${SPELLINGS.base64(noise(90_000))},`))).toBe(UUID);
  });

  test('gives the column of a fault that follows media', async () => {
    const bytes = call([recording(SPELLINGS.base64(noise(90_000))), '{"a":1,"a":2}']);
    const { skeleton } = await split(bytes);
    expect(() => checkVcon(skeleton, OPTIONS)).toThrow(`column ${bytes.lastIndexOf('"a"') + 1}.`);
  });

  test('applies one policy to gzip, in every layer', async () => {
    const text = call([recording(SPELLINGS.base64(noise(90_000)))]);
    const gzip = gzipSync(text);
    const members = Buffer.concat([gzipSync(text.subarray(0, 999)), gzipSync(text.subarray(999))]);
    for (const sizes of [[65_536], [gzip.length], [gzipSync(text.subarray(0, 999)).length]]) {
      expect(await splitVerdict(members, sizes)).toBe(UUID);
      for (const bad of [
        gzip.subarray(0, -1),
        Buffer.concat([gzip, Buffer.of(0)]),
        Buffer.concat([gzip, Buffer.from('more')]),
      ]) {
        expect([await splitVerdict(bad, sizes), await splitVerdict(signed(bad), sizes)]).toEqual([
          'bad-gzip',
          'bad-gzip',
        ]);
      }
    }
    const nested = signed(gzip);
    const maxInflatedBytes = nested.length + text.length;
    expect(await splitVerdict(gzipSync(nested), undefined, { maxInflatedBytes })).toBe(UUID);
    expect(await splitVerdict(gzipSync(nested), undefined, { maxInflatedBytes: maxInflatedBytes - 1 })).toBe(
      'too-large',
    );
    const spaces = gzipSync(call([], ' '.repeat(2_000_000)));
    expect(await splitVerdict(spaces, undefined, { maxTextBytes: 1_000_000 })).toBe('too-large');
  });

  test('names a recording that is sent bare, without reading it all', async () => {
    const wav = Buffer.concat([Buffer.from('RIFF....WAVE'), noise(900_000)]);
    await expect(split(wav, undefined, { maxTextBytes: 500_000 })).rejects.toThrow('a WAV recording');
  });
});

test.each([
  ['RS256', 'rsa', { modulusLength: 2048 }],
  ['PS384', 'rsa', { modulusLength: 2048 }],
  ['ES256', 'ec', { namedCurve: 'P-256' }],
  ['EdDSA', 'ed25519', {}],
])('a %s signature is checked against the payload that was cut out', async (alg, type, options) => {
  const { publicKey, privateKey } = generateKeyPairSync(type, options);
  const withAudio = (seed) => call([recording(SPELLINGS.base64(noise(200_000, seed)))]);
  const header = { alg, jwk: publicKey.export({ format: 'jwk' }) };
  const jws = await new FlattenedSign(withAudio(1)).setProtectedHeader(header).sign(privateKey);
  const status = async (changes) => {
    const { reader, skeleton } = await split(Buffer.from(JSON.stringify({ ...jws, ...changes })));
    return (await verifySignatures(openVcon(skeleton), [], reader.media))[0].status;
  };
  expect(await status({})).toBe('valid');
  expect(await status({ payload: withAudio(2).toString('base64url') })).toBe('invalid');
  expect(await status({ signature: 'AAAA' })).toBe('invalid');
});
