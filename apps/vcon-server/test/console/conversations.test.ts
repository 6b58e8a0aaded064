import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { encrypted, newVcon } from '../support/vcons.ts';
import { hasBrowser, useConsole } from './browser.ts';
import { newCall, SECRETS } from './samples.ts';

describe.skipIf(!hasBrowser)('the console, in a browser', () => {
  const { server, visit } = useConsole();
  const actionsOf = async (tenant, act) => (await server.recordedBy(tenant, act)).map(({ action }) => action);

  test('takes a key, keeps it only in memory, and locks when it is revoked', async () => {
    const client = await server.tenant();
    const visitor = await visit();
    const { page } = visitor;
    await visitor.unlock('hunter2');
    await visitor.sees('That is not a key');
    await visitor.unlock(`vcs_${'0'.repeat(16)}_${'A'.repeat(43)}`);
    await visitor.sees('A valid key is required');
    await visitor.expectAccessible();

    await visitor.unlock(` "Bearer ${client.token}" `);
    await visitor.sees('No conversations yet');
    expect(await page.context().storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
    expect([await page.content(), ...visitor.requests].join()).not.toContain(client.token);

    await page.reload();
    await visitor.unlock(client.token);
    await visitor.sees('No conversations yet');
    await server.operator.request('DELETE', `/admin/keys/${client.id}`);
    await visitor.click('Search');
    await visitor.sees('Open the strongroom');
    await visitor.sees('A valid key is required');
  });

  test("shows only what the key's scopes allow", async () => {
    const owner = await server.tenant();
    const vcon = newVcon();
    await owner.store(vcon);
    const visitor = await visit(await server.key(owner.tenant, ['read']), `conversations/${vcon.uuid}`);
    const { page } = visitor;
    const views = () => page.getByRole('navigation').getByRole('link').allInnerTexts();
    await visitor.sees('Download');
    expect(await views()).toEqual(['Conversations']);
    expect(await page.getByText(/^\s*(Delete|Store|Audit trail|Holds and versions)$/).count()).toBe(0);

    await visitor.click('Lock');
    await visitor.unlock((await server.key(owner.tenant, ['delete', 'audit'])).token);
    await visitor.sees('This key cannot read conversations');
    expect(await views()).toEqual(['Conversations', 'Audit']);
    await visitor.click('Delete by uuid');
    await visitor.fill('uuid', vcon.uuid);
    await visitor.answer('Delete');
    await visitor.sees('Deleted.');
    expect((await owner.get(`/vcons/${vcon.uuid}`)).outcome).toBe('gone');
  });

  test('lists, pages and searches, and recovers from a lost connection', async () => {
    const client = await server.tenant();
    const sealed = newVcon();
    await client.store(encrypted(sealed));
    await client.store(newCall());
    await Promise.all(Array.from({ length: 25 }, () => client.store(newVcon())));
    const visitor = await visit(client);
    await visitor.listHas(25);
    await visitor.page.context().setOffline(true);
    await visitor.click('Show more');
    await visitor.sees('The server did not answer');
    await visitor.page.context().setOffline(false);
    await visitor.click('Try again');
    await visitor.listHas(27);

    const search = async (label, text, count) => {
      await visitor.fill(label, text);
      await visitor.click('Search');
      await visitor.listHas(count);
    };
    await search('Words or uuid', 'thermocouple', 1);
    await visitor.sees('1 conversation could not be searched in full');
    await visitor.sees('1 encrypted.');
    await visitor.click('Filters');
    await search('To', '2026-10-24', 0);
    await visitor.sees('Nothing matches');
    await search('To', '2026-10-25', 1);
    await search('Party', 'nobody', 0);
    await search('Party', '010 0142', 1);
    await visitor.sees('Partial number');
    await search('Party', '1 (555) 010 0142', 1);
    await visitor.expectAccessible();
    expect(visitor.requests.join()).not.toContain('thermocouple');

    await search('Words or uuid', sealed.uuid.toUpperCase(), 1);
    await visitor.sees('Only its recipients can read it');
  });

  test('fetches a part only when it is revealed, and audits it as that reveal', async () => {
    const client = await server.tenant();
    await client.store(newCall());
    const visitor = await visit(client);
    const { page } = visitor;
    const fetched = async () => {
      const everything = (await Promise.all(visitor.answers)).join();
      return Object.keys(SECRETS).filter((part) => everything.includes(SECRETS[part]));
    };
    await visitor.listHas(1);
    const opening = await actionsOf(client.tenant, async () => {
      await page.locator('.list-row').press('Enter');
      await visitor.sees('number ending 0142');
    });
    expect([opening, await fetched()]).toEqual([['read_masked'], []]);
    await page.keyboard.press('Tab');
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Reveal subject');
    await visitor.expectAccessible();

    const buttons = {
      dialog: 'transcript',
      subject: 'subject',
      analysis: 'summary and tags',
      links: 'links',
      parties: 'parties',
    };
    const revealed = [];
    for (const [part, name] of Object.entries(buttons)) {
      const actions = await actionsOf(client.tenant, async () => {
        await visitor.click(`Reveal ${name}`);
        await visitor.sees(SECRETS[part]);
      });
      revealed.push(part);
      expect([actions, (await fetched()).sort()]).toEqual([[`reveal_${part}`], revealed.toSorted()]);
    }
    expect(await page.locator('.byline strong').allInnerTexts()).toEqual(['Example Caller', 'Example Agent']);

    const playing = await actionsOf(client.tenant, async () => {
      await visitor.click('Play recording');
      await visitor.click('Play from 0:20');
    });
    expect(playing).toEqual(['reveal_audio']);
    await page.waitForFunction(() => document.querySelector('audio').currentTime > 20);
    await visitor.expectAccessible();

    await visitor.click('Hide all');
    await visitor.sees('Play recording');
    for (const secret of Object.values(SECRETS)) expect(await page.content()).not.toContain(secret);
  });

  test('does not mix the parts of two versions', async () => {
    const client = await server.tenant();
    const call = newCall();
    const version = await client.store(call);
    const visitor = await visit(client, `conversations/${call.uuid}`);
    await visitor.click('Reveal parties');
    await visitor.sees('Example Caller');
    await client.request('PUT', `/vcons/${call.uuid}`, newVcon({ uuid: call.uuid }), { 'if-match': `"${version}"` });
    await visitor.click('Reveal transcript');
    await visitor.sees('replaced while it was open');
    await visitor.sees('name hidden');
    expect(await visitor.page.content()).not.toMatch(/Example Caller|pilot light/);
  });

  test('shows markup and script as text, and loads nothing that a vCon names', async () => {
    const client = await server.tenant();
    const visitor = await visit(client);
    const { page, origin } = visitor;
    const markup = (where) => `<img src="/bait" onerror="document.title='${where}'"><script src="/bait"></script>`;
    const vcon = newVcon({
      subject: markup('subject'),
      parties: [{ name: markup('name'), mailto: markup('address'), role: markup('role') }],
      dialog: [
        { type: 'text', parties: [0], mediatype: 'text/plain', body: `${markup('words')} ${origin}/bait` },
        { type: 'text', parties: [0], mediatype: 'text/html', body: `<p>Hello</p>${markup('html')}` },
        { type: 'incomplete', disposition: markup('outcome') },
        { type: 'recording', mediatype: 'audio/wav', url: `${origin}/bait` },
        { type: 'recording', mediatype: 'audio/mpeg', encoding: 'base64', body: btoa(`#EXTM3U\n${origin}/bait\n`) },
      ],
      analysis: [{ type: 'summary', body: markup('summary') }],
      attachments: [{ purpose: 'tags', body: [markup('tag')] }, { url: "javascript:document.title='link'" }],
    });
    await client.store(vcon);
    await visitor.go(`conversations/${vcon.uuid}`);
    await visitor.click('Reveal all');
    for (const where of ['subject', 'name', 'address', 'role', 'words', 'outcome', 'summary', 'tag']) {
      await visitor.sees(markup(where));
    }
    await visitor.sees("javascript:document.title='link'");
    await visitor.click('Play recording');
    await visitor.sees('cannot play the recording');

    expect(await page.locator('main :is(img, script, iframe, a:not([href^="#/"]))').count()).toBe(0);
    expect(await page.title()).toBe('Conversations · Strongroom');
    const ours = new RegExp(`^(blob:|${origin}/(console/|key$|search/masked$|vcons/${vcon.uuid}))`);
    expect(visitor.requests.filter((url) => !ours.test(url))).toEqual([]);
    await visitor.expectAccessible();

    // Were a component ever to write markup, the page's policy would refuse it.
    await expect(page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<b>'))).rejects.toThrow('Trusted');
    await expect.poll(() => visitor.faults.splice(0).length).toBe(1);
  });

  test('stores dropped files, downloads their very bytes, and deletes after asking', async () => {
    const client = await server.tenant();
    const [kept, zipped] = [newVcon(), newVcon()];
    await client.store(kept);
    const bytes = gzipSync(JSON.stringify(zipped));
    const visitor = await visit(client);
    const { page } = visitor;
    await visitor.listHas(1);
    const files = {
      'new.gz': [...bytes],
      'kept.json': [...Buffer.from(JSON.stringify(kept))],
      'notes.txt': [104, 105],
    };
    const dataTransfer = await page.evaluateHandle((contents) => {
      const dragged = new DataTransfer();
      for (const [name, content] of Object.entries(contents))
        dragged.items.add(new File([Uint8Array.from(content)], name));
      return dragged;
    }, files);
    await page.dispatchEvent('main', 'dragover', { dataTransfer });
    await visitor.sees('Drop vCon files to store them');
    await page.dispatchEvent('main', 'drop', { dataTransfer });
    await visitor.sees('Stored 1 of 3 files');
    expect(await page.getByRole('dialog').innerText()).toMatch(/1 file was already there.*notes.txt.*not a JSON/s);
    await visitor.expectAccessible();
    await visitor.answer('Done');
    await visitor.listHas(2);

    await visitor.go(`conversations/${zipped.uuid}`);
    const [download] = await Promise.all([page.waitForEvent('download'), visitor.click('Download')]);
    expect(download.suggestedFilename()).toBe(`${zipped.uuid}.vcon.json.gz`);
    expect(readFileSync(await download.path())).toEqual(bytes);
    expect((await server.records(client.tenant)).at(-1)).toMatchObject({ action: 'read', target: zipped.uuid });

    await visitor.click('Delete');
    await visitor.sees('erased for good');
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect((await client.get(`/vcons/${zipped.uuid}`)).status).toBe(200);
    await page.keyboard.press('Enter');
    await visitor.answer('Delete');
    await visitor.listHas(1);
    expect((await client.get(`/vcons/${zipped.uuid}`)).outcome).toBe('gone');
  });
});
