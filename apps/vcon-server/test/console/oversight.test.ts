import { runSql } from '@strongroom/vcon-store/testing';
import { describe, expect, test } from 'vitest';
import { newVcon } from '../support/vcons.ts';
import { hasBrowser, useConsole } from './browser.ts';

describe.skipIf(!hasBrowser)('the console, in a browser', () => {
  const { server, visit } = useConsole();

  test('holds, releases and restores, and reads an old version', async () => {
    const owner = await server.tenant({ retention: '7y' });
    const vcon = newVcon({ subject: 'First draft' });
    const path = `/vcons/${vcon.uuid}`;
    const version = await owner.store(vcon);
    await owner.request('PUT', path, { ...vcon, subject: 'Second draft' }, { 'if-match': `"${version}"` });
    await owner.request('DELETE', path);
    const visitor = await visit(await server.key(owner.tenant, ['legal']));
    const { page } = visitor;
    await page.getByRole('link', { name: new RegExp(`To be purged .* ${new Date().getUTCFullYear() + 7}`) }).click();

    await page.getByRole('radio', { name: /replaced/ }).check();
    await visitor.click('Reveal subject');
    await visitor.sees('First draft');
    expect((await server.records(owner.tenant)).at(-1)).toMatchObject({ action: 'legal_reveal_subject', version });

    await visitor.click('Hold');
    await visitor.fill('Reason', '<b>Case 14</b>');
    await visitor.answer('Hold');
    await visitor.sees('The hold keeps it from being purged');
    await page.getByRole('link', { name: '<b>Case 14</b>' }).waitFor();
    await visitor.expectAccessible();

    await visitor.click('Restore');
    await visitor.answer('Restore');
    await visitor.sees('Current');
    expect((await owner.get(path)).text).toContain('Second draft');
    await page.getByRole('radio', { name: 'Deleted', exact: true }).check();
    await visitor.sees('Nothing is deleted');

    await visitor.click('Release');
    await visitor.sees('erased for good');
    await visitor.answer('Release');
    await visitor.sees('No hold');
    expect((await owner.get('/legal/vcons')).json.vcons).toEqual([]);
  });

  test('keeps several holds apart, and shows an operator the purges that wait', async () => {
    const owner = await server.tenant({ name: 'Brakes', retention: '7y' });
    const vcon = newVcon();
    await owner.store(vcon);
    await owner.request('DELETE', `/vcons/${vcon.uuid}`);
    await owner.tool('legal_hold', { uuid: vcon.uuid, reason: 'Case 1' });
    const counsel = await visit(owner, `legal/${vcon.uuid}`);
    await counsel.click('Add a hold');
    await counsel.fill('Reason', 'Case 2');
    await counsel.answer('Hold');
    await counsel.click('Release Case 1');
    await counsel.sees('The other holds still keep every version');
    await counsel.answer('Release');
    await counsel.sees('Released.');
    await counsel.expectAccessible();
    expect((await owner.get(`/legal/vcons/${vcon.uuid}/holds`)).json).toMatchObject([{ reason: 'Case 2' }]);
    await owner.tool('legal_release', { uuid: vcon.uuid });

    const operator = await visit(server.operator, `tenants/${owner.tenant}`);
    await operator.click('Change retention');
    await operator.page.getByRole('combobox').selectOption('Days');
    await operator.fill('How many', '0');
    await operator.answer('Change retention');
    await operator.sees('1 version will be erased for good from');
    await operator.sees('1 purge waiting');
    await operator.expectAccessible();
    await operator.click('Change the default');
    await operator.fill('How many', '10');
    await operator.answer('Change the default');
    await operator.sees('The default retention is 10 years');
  });

  test('looks for a party without putting it in a URL, and says that a damaged vCon was passed over', async () => {
    const owner = await server.tenant({ retention: '7y' });
    const vcons = [newVcon(), newVcon({ parties: [{ name: 'Zoe' }] }), newVcon()];
    const versions = await Promise.all(vcons.map((vcon) => owner.store(vcon)));
    await Promise.all(vcons.map(({ uuid }) => owner.request('DELETE', `/vcons/${uuid}`)));
    await runSql(server.site.location, 'UPDATE versions SET body = NULL WHERE id = $1', versions[0]);
    const visitor = await visit(await server.key(owner.tenant, ['legal']));
    await visitor.listHas(3);
    await visitor.fill('Party or uuid', 'zoe');
    await visitor.click('Search');
    await visitor.sees('Passed over 1 encrypted or damaged vCon');
    await visitor.listHas(1);
    expect(visitor.requests.join()).not.toContain('zoe');
  });

  test('pages, filters and charts the audit log, and verifies its chain', async () => {
    const client = await server.tenant();
    const vcons = Array.from({ length: 55 }, () => newVcon());
    await Promise.all(vcons.map((vcon) => client.store(vcon)));
    await client.get(`/vcons/${vcons[0].uuid}/reveal?part=parties`);
    const visitor = await visit(client, 'audit');
    const { page } = visitor;
    const column = (heading) => page.locator(`td[data-heading=${heading}]`).allInnerTexts();
    await visitor.sees('Reveals 1');
    await visitor.click('Show more');
    await expect.poll(async () => (await column('Seq')).at(-1)).toBe('1');
    const seqs = (await column('Seq')).map(Number);
    expect(seqs).toEqual(seqs.map((_, index) => seqs.length - index));

    await visitor.fill('Action', 'create');
    await visitor.click('Apply');
    await visitor.sees('55 events');
    await page.getByRole('slider').press('ArrowLeft');
    await visitor.sees(/events?, .* to /);

    await visitor.go(`audit/${vcons[0].uuid}`);
    await expect
      .poll(async () => (await column('Action')).map((text) => text.trim()))
      .toEqual(['reveal_parties', 'create']);
    await visitor.click('Verify the chain');
    await visitor.sees('The chain is intact');
    await visitor.expectAccessible();
    const checkpoint = await page.locator('.notice code').innerText();
    await visitor.click('Use a checkpoint');
    await visitor.fill('Checkpoint', checkpoint);
    await visitor.answer('Verify');
    await visitor.sees('holds the checkpoint');

    const { seq } = (await server.records(client.tenant)).find(({ action }) => action === 'reveal_parties');
    await runSql(server.site.location, `UPDATE audit SET action = 'list' WHERE action = 'reveal_parties'`);
    await visitor.click('Verify the chain');
    await visitor.sees(`The chain fails at record ${seq}`);
  });

  test('lets an operator make, change and remove a tenant, and shows a token once', async () => {
    const { operator } = server;
    const name = '<i>Billing</i>';
    const tenant = async () => (await operator.get('/admin/tenants')).json.find((row) => row.name === name);
    const visitor = await visit(operator);
    const { page, origin } = visitor;
    await visitor.click('New tenant');
    await visitor.fill('Name', name);
    await visitor.answer('Create tenant');
    await visitor.sees('No keys yet');

    await visitor.click('Change retention');
    await page.getByRole('combobox').selectOption('Months');
    await visitor.fill('How many', '18');
    await visitor.answer('Change retention');
    await visitor.sees('Keeps 18 months');
    await visitor.click('Turn on');
    await visitor.answer('Turn on');
    await visitor.sees('indexed');
    expect(await tenant()).toMatchObject({ retention: '18m', search: 'index' });

    await visitor.click('New key');
    await visitor.fill('Label', 'Recorder');
    await visitor.answer('Create key');
    await visitor.sees('Choose at least one scope');
    await visitor.expectAccessible();
    await page.getByLabel('Store and replace').check();
    await page.getByLabel('Search and read').check();
    await visitor.answer('Create key');
    await visitor.sees('Save this token now');
    await page.keyboard.press('Escape');
    await visitor.expectAccessible();
    const [token, configuration] = await page.locator('dialog[open] pre').allInnerTexts();
    expect(JSON.parse(configuration).mcpServers['vcon-server']).toEqual({
      type: 'http',
      url: `${origin}/mcp`,
      headers: { Authorization: `Bearer ${token}` },
    });
    const recorder = operator.with({ token });
    expect((await recorder.get('/key')).json.scopes).toEqual(['write', 'read']);
    await recorder.store(newVcon());
    await visitor.answer('I have saved it');
    expect(await page.content()).not.toContain(token);
    await visitor.expectAccessible();

    await visitor.click('Revoke Recorder');
    await visitor.answer('Revoke');
    await visitor.sees('Revoked.');
    expect((await recorder.get('/key')).status).toBe(401);

    await visitor.click('Remove');
    await visitor.fill("Type the tenant's name", 'Billing');
    await visitor.answer('Remove for good');
    await visitor.sees("That is not this tenant's name");
    await visitor.fill("Type the tenant's name", name);
    await visitor.answer('Remove for good');
    await visitor.sees('The tenant still keeps vCons');
    await page.getByLabel('Destroy its vCons too').check();
    await visitor.answer('Remove for good');
    await visitor.sees('The tenant was removed');
    expect(await tenant()).toBeUndefined();

    await visitor.go('audit');
    await page.getByRole('cell', { name: 'tenant_remove' }).first().waitFor();
    await visitor.click('Verify the chain');
    await visitor.sees('The chain is intact');
  });

  test("lets a tenant's administrator manage its keys", async () => {
    const client = await server.key((await server.tenant()).tenant, ['tenant_admin'], { label: 'Mine' });
    const visitor = await visit(client);
    await visitor.click('New key');
    expect(await visitor.page.getByRole('checkbox').count()).toBe(5);
    await visitor.fill('Label', 'Auditor');
    await visitor.page.getByLabel('Read and verify').check();
    await visitor.fill('Days until it expires', '30');
    await visitor.answer('Create key');
    await visitor.sees('It expires on');
    await visitor.answer('I have saved it');
    await visitor.expectAccessible();

    await visitor.click('Revoke Mine');
    await visitor.sees('the console will lock');
    await visitor.answer('Revoke');
    await visitor.sees('Open the strongroom');
  });
});
