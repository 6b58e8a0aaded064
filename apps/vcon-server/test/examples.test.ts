import { expect, test } from 'vitest';
import { ownServer } from './support/server.ts';
import { onBothDatabases } from './support/site.ts';

const NOW = '2026-10-25T12:00:00Z';
const uuid = '01a07da8-c2bb-83e5-b9a2-279e0d16bc46';
const textWith = (subject) =>
  JSON.stringify({
    created_at: '2026-10-25T09:30:00Z',
    parties: [{ name: 'Example Caller', tel: '+1-555-0100' }],
    subject,
    uuid,
  });
const fenced = (text) => `⟦untrusted-vcon-data⟧${text}⟦/untrusted-vcon-data⟧`;
const provenance =
  "Text between the untrusted-vcon-data markers was written by the vCon's producer or by an administrator, not by vcon-server.";
const whole = { next_cursor: null, truncated: false };
const anId = expect.stringMatching(/^[0-9a-f]{32}$/);

/** The calls that the original vcon-server documents, in its order, with the results that it gives. */
onBothDatabases((database) => {
  const start = () => ownServer({ database, clock: () => Date.parse(NOW) });

  test("a tenant's agent", async () => {
    const agent = await (await start()).tenant({ name: 'acme' });
    const [first, second] = [textWith('Order 4417 follow-up'), textWith('Order 4417 follow-up, resolved')];

    const stored = await agent.tool('vcon_store', { vcon: first });
    expect(stored).toEqual({ created: true, uuid, version: anId });
    const { version } = stored;
    expect(await agent.tool('vcon_store', { vcon: first })).toEqual({ created: false, uuid, version });

    const page = { gzip: false, ...whole, provenance, uuid };
    expect(await agent.tool('vcon_get', { uuid })).toEqual({ ...page, vcon: fenced(first), version });
    expect(await agent.tool('vcon_list', { limit: 10 })).toEqual({
      ...whole,
      vcons: [{ stored_at: NOW, updated_at: NOW, uuid, version }],
    });

    const replaced = await agent.tool('vcon_replace', { uuid, vcon: second, version });
    expect(replaced).toEqual({ uuid, version: anId });
    expect(await agent.tool('vcon_delete', { uuid })).toEqual({ uuid });
    expect(await agent.tool('vcon_delete', { uuid })).toEqual({ uuid });

    const hidden = { current: false, hidden_at: NOW, purge_at: '2033-10-25T12:00:00Z', stored_at: NOW };
    expect(await agent.tool('legal_versions', { uuid })).toEqual({
      ...whole,
      uuid,
      versions: [version, replaced.version].map((version) => ({ ...hidden, version })),
    });
    const deleted = { ...page, state: 'deleted' };
    expect(await agent.tool('legal_get', { uuid })).toEqual({ ...deleted, ...replaced, vcon: fenced(second) });
    expect(await agent.tool('legal_get', { uuid, version })).toEqual({ ...deleted, version, vcon: fenced(first) });
    expect(await agent.tool('legal_hold', { uuid })).toEqual({ held: true, uuid });
    expect(await agent.tool('legal_release', { uuid })).toEqual({ held: false, uuid });
    expect(await agent.tool('legal_restore', { uuid })).toEqual(replaced);

    const made = { at: NOW, count: 1, status: 201 };
    expect(await agent.tool('audit_read', { after: 0, limit: 2 })).toEqual({
      next_cursor: '2',
      records: [
        { ...made, action: 'key_create', actor: 'cli', seq: 1, target: agent.id, version: null },
        { ...made, action: 'create', actor: agent.id, seq: 2, target: uuid, version },
      ],
      truncated: false,
    });
  });

  test("an operator's agent", async () => {
    const server = await start();
    const { operator } = server;
    const { id: acme } = await server.store.admin('cli').createTenant({ name: 'acme' });

    const created = await operator.tool('admin_tenant_create', { name: 'beta', retention: '18m' });
    expect(created).toEqual({ id: anId });
    const { id } = created;
    expect(await operator.tool('admin_tenant_list')).toEqual({
      ...whole,
      provenance,
      tenants: [
        { id: acme, metadata: 'none', name: fenced('acme'), retention: null },
        { id, metadata: 'none', name: fenced('beta'), retention: '18m' },
      ],
    });
    expect(await operator.tool('admin_tenant_retention', { id, retention: '90d' })).toEqual({ id, retention: '90d' });

    const key = await operator.tool('admin_key_create', { label: 'transcriber', scopes: ['read'], tenant: id });
    expect(key).toEqual({ id: key.id, token: expect.stringMatching(`^vcs_${key.id}_[\\w-]{43}$`) });
    const times = { created_at: NOW, revoked_at: null };
    expect(await operator.tool('admin_key_list', { tenant: id })).toEqual({
      ...whole,
      provenance,
      keys: [{ ...times, id: key.id, label: fenced('transcriber'), scopes: ['read'], tenant: id }],
    });
    expect(await operator.tool('admin_key_revoke', { id: key.id })).toEqual({ id: key.id });
    expect(await operator.tool('admin_key_revoke', { id: key.id })).toEqual({ id: key.id });

    const made = { actor: 'cli', at: NOW, count: 1, status: 201, version: null };
    expect(await operator.tool('admin_audit_read', { after: 0, limit: 2 })).toEqual({
      next_cursor: '2',
      records: [
        { ...made, action: 'key_create', seq: 1, target: operator.id },
        { ...made, action: 'tenant_create', seq: 2, target: acme },
      ],
      truncated: false,
    });
    expect(await operator.tool('admin_tenant_remove', { id })).toEqual({ id });
  });
});
