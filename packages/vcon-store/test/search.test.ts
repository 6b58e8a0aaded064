import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ACTOR, arrange, filesHolding, onEachDatabase, records, refusal, summary } from './support.ts';

function call(body, uuid: string = randomUUID(), rest = {}) {
  const dialog = [{ type: 'text', start: '2026-03-01T10:00:00Z', parties: 0, body }];
  const document = { uuid, subject: 'Order', parties: [{ name: 'Ana', tel: '+1 202 555 0100' }], dialog, ...rest };
  return { uuid, form: 'unsigned', bytes: Buffer.from(JSON.stringify(document)) };
}

const search = async (tenant, request) => (await tenant.search(request)).reveal();

/** The hits of every page. */
async function hits(tenant, request) {
  const all = [];
  for (let cursor; cursor !== null; ) {
    const page = await search(tenant, { ...request, cursor });
    all.push(...page.vcons);
    cursor = page.next;
  }
  return all;
}

const uuids = async (tenant, request) => (await hits(tenant, request)).map(({ uuid }) => uuid);

async function indexed(kind, options = {}) {
  const arranged = await arrange(kind, options);
  await arranged.admin.setSearch(arranged.id, 'index');
  const update = async () => {
    const { indexed, failures } = await arranged.store.updateSearchIndexes();
    expect(failures).toEqual([]);
    return indexed;
  };
  return { ...arranged, update, entries: () => arranged.sql('SELECT seq, terms FROM search_entries ORDER BY seq') };
}

onEachDatabase('search', (kind) => {
  test('records itself and each vCon shown, never the words; masked, it shows and records none', async () => {
    const { tenant, clock } = await arrange(kind);
    await tenant.create(call('A refund, at last.'));
    clock.now += 1000;
    const { uuid, version } = await tenant.create(call('I want a refund.'));

    const result = await tenant.search({ query: 'refund' });
    expect(Object.keys(result)).toEqual(['reveal']);
    const found = await result.reveal(() => false);
    expect(found).toMatchObject({ vcons: [{ uuid }], next: expect.any(String) });
    const masked = { stored_at: '2026-10-25T12:00:01Z', time: '2026-03-01T10:00:00Z', uuid, version };
    expect(found.vcons[0]).toEqual({
      ...masked,
      subject: 'Order',
      parties: ['Ana, +1 202 555 0100'],
      snippet: 'I want a refund.',
    });
    expect((await tenant.searchMasked({ query: 'refund', limit: 1 })).vcons).toEqual([
      { ...masked, form: 'unsigned', party_count: 1, dialog_count: 1, types: ['text'], seconds: 0 },
    ]);
    expect(await refusal(tenant.search({ since: 'soon' }))).toBe('bad-query');

    expect((await summary(tenant.audit)).slice(2)).toEqual([
      'search 200',
      'search_hit 200',
      'search_masked 200',
      'search 400',
    ]);
    expect(await records(tenant.audit, { action: 'search_hit' })).toMatchObject([{ target: uuid, version }]);
    expect(JSON.stringify(await records(tenant.audit))).not.toContain('refund');
  });

  test('gives a cursor when it runs out of time, and goes on from there', async () => {
    const { tenant } = await arrange(kind);
    await Promise.all(Array.from({ length: 8 }, (_, n) => tenant.create(call(n % 2 ? 'odd' : 'even'))));
    const whole = await uuids(tenant, { query: 'odd' });
    let now = 0;
    const slow = vi.spyOn(performance, 'now').mockImplementation(() => (now += 500));
    onTestFinished(() => slow.mockRestore());
    expect((await search(tenant, { query: 'absent' })).next).not.toBeNull();
    expect(await uuids(tenant, { query: 'odd' })).toEqual(whole);
    expect(whole).toHaveLength(4);
  });

  test('counts a damaged vCon and finds the rest', async () => {
    const { tenant, sql, update } = await indexed(kind);
    const [broken, sound] = [await tenant.create(call('refund')), await tenant.create(call('refund'))];
    await sql('UPDATE versions SET body = $1 WHERE id = $2', Buffer.alloc(64), broken.version);
    await update();
    expect(await search(tenant, { query: 'refund' })).toMatchObject({ vcons: [{ uuid: sound.uuid }], unreadable: 1 });
  });

  test('finds a party among deleted vCons for a legal listing', async () => {
    const { tenant } = await arrange(kind);
    const calls = [call('a'), call('b', undefined, { parties: [{ name: 'Ben' }] })];
    for (const one of calls) await tenant.create(one).then(() => tenant.delete(one.uuid));
    expect((await tenant.legalList({ party: '(202) 555-0100' })).vcons).toMatchObject([{ uuid: calls[0].uuid }]);
    expect((await tenant.legalList({ uuid: calls[1].uuid })).vcons).toMatchObject([{ uuid: calls[1].uuid }]);
  });

  test('by party, a legal listing stops in time, and counts the damaged vCons that it cannot vouch for', async () => {
    const { tenant, sql } = await arrange(kind);
    const held = await Promise.all(Array.from({ length: 8 }, () => tenant.create(call('a'))));
    await Promise.all(held.map(({ uuid }) => tenant.hold(uuid)));
    await sql('UPDATE versions SET body = $1 WHERE id = $2', Buffer.alloc(64), held[0].version);
    let now = 0;
    const slow = vi.spyOn(performance, 'now').mockImplementation(() => (now += 500));
    onTestFinished(() => slow.mockRestore());
    const pages = [await tenant.legalList({ party: 'ana' })];
    while (pages[0].next) pages.unshift(await tenant.legalList({ party: 'ana', cursor: pages[0].next }));
    expect(pages.length).toBeGreaterThan(1);
    expect(pages.flatMap(({ vcons }) => vcons)).toHaveLength(7);
    expect(pages.reduce((sum, { unreadable }) => sum + unreadable, 0)).toBe(1);
  });
});

onEachDatabase('the search index', (kind) => {
  test('changes no result, whatever was stored, replaced, deleted or restored, and however far it has got', async () => {
    const { store, admin, tenant, clock, update } = await indexed(kind);
    const plain = store.tenant((await admin.createTenant({ name: 'plain' })).id, ACTOR);
    const both = (act) => Promise.all([tenant, plain].map(act));

    const word = fc.constantFrom(
      'refund',
      'Café',
      'cafe',
      'late',
      '退款',
      '申请',
      'ß',
      '202-555-0152',
      '555 0152',
      '4417',
    );
    const text = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(' '));
    const party = fc.constantFrom('Zoë Li', 'li', '+1 (202) 555-0152', '5550152', 'zoe@example.com');
    const tag = fc.constantFrom('team:a', 'team:b', 'team');
    const uuid = fc.constantFrom(...fc.sample(fc.uuid(), { seed: 1, numRuns: 12 }));
    const change = fc.record({
      verb: fc.constantFrom('ingest', 'ingest', 'ingest', 'delete', 'restore', 'index'),
      uuid,
      text,
      party,
      tag,
    });
    const query = fc.oneof(
      text,
      text.map((words) => `"${words}"`),
    );
    const request = fc.record({ query, party, tag, limit: fc.integer({ min: 2, max: 9 }) }, { requiredKeys: [] });

    let matches = 0;
    const property = fc.asyncProperty(
      fc.array(change, { maxLength: 5 }),
      fc.array(request, { minLength: 4, maxLength: 4 }),
      async (changes, requests) => {
        for (const { verb, uuid, text, party, tag } of changes) {
          clock.now += text.length % 2;
          const vcon = call('Hello', uuid, { subject: text, parties: [{ name: party }], tags: [tag] });
          if (verb === 'index') await update();
          else await both((one) => refusal(one[verb](verb === 'ingest' ? vcon : uuid)));
        }
        for (const one of requests.filter(({ query, party, tag }) => query ?? party ?? tag)) {
          const [narrowed, scanned] = await both(async (side) =>
            (await hits(side, one)).map(({ version, ...hit }) => hit),
          );
          expect(narrowed).toEqual(scanned);
          matches += scanned.length;
        }
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 25 });
    // Behind this many newer vCons, the same ones are reached through the inverted index rather than on the walk.
    clock.now += 1000;
    await Promise.all(Array.from({ length: 70 }, () => call('filler')).map((one) => both((side) => side.create(one))));
    await fc.assert(property, { seed: 8, numRuns: 25 });
    expect(matches).toBeGreaterThan(100);
  });

  test('spares a search the vCons that cannot match, for rare and common words alike', async () => {
    const { tenant, sql, clock, update } = await indexed(kind);
    const rare = await tenant.create(call('common rare'));
    const other = await tenant.create(call('other'));
    clock.now += 1000;
    await Promise.all(Array.from({ length: 1000 }, () => tenant.create(call('common'))));
    expect(await update()).toBe(1002);
    // A search that opened this one would report it.
    await sql('UPDATE versions SET body = $1 WHERE id = $2', Buffer.alloc(64), other.version);
    expect(await search(tenant, { query: 'rare' })).toMatchObject({
      vcons: [{ uuid: rare.uuid }],
      next: null,
      unreadable: 0,
    });
    expect(await search(tenant, { query: '"rare common"' })).toMatchObject({ vcons: [], unreadable: 0 });
    expect(await search(tenant, { query: '"common rare"', party: 'ana' })).toMatchObject({
      vcons: [{ uuid: rare.uuid }],
    });
    expect(new Set(await uuids(tenant, { query: 'common', limit: 100 })).size).toBe(1001);
  });

  test('that an earlier release built is not trusted, and is built again', async () => {
    const { tenant, sql, update } = await indexed(kind);
    const { uuid } = await tenant.create(call('refund'));
    await Promise.all(Array.from({ length: 70 }, () => tenant.create(call('filler'))));
    await update();
    await sql('DELETE FROM search_entries');
    await sql("UPDATE search_progress SET edition = '1.1'");
    expect(await uuids(tenant, { query: 'refund' })).toEqual([uuid]);
    expect(await update()).toBe(71);
    expect(await uuids(tenant, { query: 'refund' })).toEqual([uuid]);
  });

  test('is built once by two servers, and picks up where a stopped one left off', async () => {
    const { store, tenant, open, entries } = await indexed(kind);
    const words = (n) => Array.from({ length: 1000 }, (_, word) => `w${n}x${word}`).join(' ');
    await Promise.all(Array.from({ length: 30 }, (_, n) => tenant.create(call(words(n)))));
    const stopped = await open();
    const interrupted = stopped.updateSearchIndexes();
    await vi.waitUntil(async () => (await entries()).length > 0, { interval: 1, timeout: 10_000 });
    await stopped.close();
    const runs = await Promise.all([interrupted, store.updateSearchIndexes(), (await open()).updateSearchIndexes()]);
    expect(runs.reduce((sum, run) => sum + run.indexed, 0)).toBe(30);
    expect(await entries()).toHaveLength(30);
    expect(await uuids(tenant, { query: 'w29x999' })).toHaveLength(1);
  });

  test('forgets what is purged, and all else when it is switched off or its tenant removed', async () => {
    const { admin, id, tenant, update, entries, database, sql } = await indexed(kind, { retentionDefault: '0d' });
    const purged = await tenant.create(call(Array.from({ length: 40 }, (_, n) => `secret${n}`).join(' ')));
    await tenant.create(call('kept'));
    await update();
    const [gone, kept] = (await entries()).map(({ terms }) => String(terms).match(/\d+/g));
    const own = gone.filter((term) => !kept.includes(term) && term.length === 7);

    await tenant.delete(purged.uuid);
    expect(await entries()).toHaveLength(1);
    await update();
    if (kind === 'SQLite') {
      // FTS5 stores only the part of a term that differs from the one before. A few digits can recur by chance.
      const left = own.filter((term) => filesHolding(database.directory, term.slice(2)).length > 0);
      expect(left.length).toBeLessThan(own.length / 4);
      expect(filesHolding(database.directory, kept[0])).not.toEqual([]);
    }

    await admin.setSearch(id, 'scan');
    await update();
    expect(await entries()).toEqual([]);
    await admin.setSearch(id, 'index');
    expect(await update()).toBe(1);
    await admin.removeTenant(id, { force: true });
    expect([await entries(), await sql('SELECT * FROM search_progress')]).toEqual([[], []]);
  });

  test('is not trusted across a key rotation, and is built again under the new key', async () => {
    const { admin, id, tenant, update, entries } = await indexed(kind);
    await tenant.create(call('refund'));
    await update();
    const before = await entries();
    await admin.rotateTenantKey(id);
    expect(await uuids(tenant, { query: 'refund' })).toHaveLength(1);
    expect(await update()).toBe(1);
    expect(await entries()).not.toEqual(before);
    expect(await uuids(tenant, { query: 'refund' })).toHaveLength(1);
  });

  test('gives one word other numbers in another tenant', async () => {
    const { store, admin, tenant, update, entries } = await indexed(kind);
    const { id } = await admin.createTenant({ name: 'beta' });
    await admin.setSearch(id, 'index');
    for (const one of [tenant, store.tenant(id, ACTOR)]) await one.create(call('refund'));
    await update();
    const terms = (await entries()).flatMap((entry) => String(entry.terms).match(/\d+/g));
    expect(new Set(terms).size).toBe(terms.length);
    expect(await uuids(tenant, { query: 'refund' })).toHaveLength(1);
  });
});

onEachDatabase('ingesting', (kind) => {
  test('carries over the appends made through another server meanwhile, and after their base is purged', async () => {
    const { store, tenant, id, open, clock } = await arrange(kind, { retentionDefault: '0d' });
    const other = (await open()).tenant(id, ACTOR);
    const { uuid } = await tenant.ingest(call('first'));
    const tag = (name) => other.append(uuid, { tags: [name] });
    await Promise.all(['a', 'b', 'c'].flatMap((name) => [tag(name), tenant.ingest(call(name, uuid))]));
    clock.now += 1000;
    await store.sweep();
    expect(await tenant.versions(uuid)).toHaveLength(1);
    await tenant.ingest(call('last', uuid));
    for (const name of ['a', 'b', 'c']) expect(await uuids(tenant, { query: 'last', tag: name })).toEqual([uuid]);
  });

  test('stores a new version although an earlier one is damaged', async () => {
    const { tenant, sql } = await arrange(kind);
    const { uuid, version } = await tenant.ingest(call('first'));
    await tenant.ingest(call('second', uuid));
    await sql(
      'UPDATE data_keys SET wrapped = $1 WHERE seq IN (SELECT seq FROM versions WHERE id = $2)',
      Buffer.alloc(64),
      version,
    );
    expect(await tenant.ingest(call('third', uuid))).toMatchObject({ outcome: 'replaced' });
    expect(await tenant.ingest(call('second', uuid))).toMatchObject({ outcome: 'unchanged' });
  });
});

onEachDatabase('appending', (kind) => {
  test('loses none of many appends made at once through two servers', async () => {
    const { tenant, id, open } = await arrange(kind);
    const { uuid } = await tenant.create(call(''));
    const servers = [tenant, (await open()).tenant(id, ACTOR)];
    const pad = { analysis: '{"type":"note"}' };
    await Promise.all(Array.from({ length: 12 }, (_, n) => servers[n % 2].append(uuid, pad)));
    expect(JSON.parse(await (await tenant.read(uuid)).bytes()).analysis).toHaveLength(12);
    expect(await refusal(tenant.append(uuid, pad, '0'.repeat(32)))).toBe('precondition-failed');
    expect(await refusal(tenant.append(randomUUID(), pad))).toBe('not-found');
    expect((await summary(tenant.audit)).slice(-2)).toEqual(['append 412', 'append 404']);
  });
});
