import type { TenantInfo } from '@strongroom/vcon-store';
import { Building2, Plus } from 'lucide-preact';
import { formatPeriod } from '../format.ts';
import { goTo, linkTo } from '../state/place.ts';
import { useSession } from '../state/session.ts';
import { useGet } from '../state/use-get.ts';
import { Ask } from '../ui/dialog.tsx';
import { Field, type Values } from '../ui/form.tsx';
import { ListRow, PageHeader, Split } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { RetentionFields, retentionIn } from './retention.tsx';
import { Tenant } from './tenant.tsx';

export function Tenants({ id }: { id: string | undefined }) {
  const { api } = useSession();
  const tenants = useGet<TenantInfo[]>('/admin/tenants');
  const open = tenants.value?.find((tenant) => tenant.id === id);

  async function create(values: Values) {
    const response = await api.send('POST', '/admin/tenants', { name: values.name, retention: retentionIn(values) });
    const made: { id: string } = await response.json();
    tenants.reload();
    goTo('tenants', made.id);
  }

  const add = (
    <Ask
      button={{ text: 'New', icon: Plus, label: 'New tenant' }}
      title="New tenant"
      confirm="Create tenant"
      onConfirm={create}
    >
      <Field label="Name" name="name" required hint="A tenant cannot be renamed." />
      <RetentionFields period={null} />
    </Ask>
  );
  const list = (
    <>
      <PageHeader title="Tenants" actions={add} />
      <div class="rows">
        <Loaded from={tenants}>{(all) => <List tenants={all} open={id} />}</Loaded>
      </div>
    </>
  );
  return (
    <Split view="tenants" open={id} list={list}>
      {open ? (
        <Tenant tenant={open} onChange={tenants.reload} />
      ) : (
        <Empty icon={Building2} title="Choose a tenant">
          Each has its own encryption key, API keys and audit log. An operator's key reads none of their conversations.
        </Empty>
      )}
    </Split>
  );
}

function List({ tenants, open }: { tenants: TenantInfo[]; open: string | undefined }) {
  if (tenants.length === 0) {
    return (
      <Empty icon={Building2} title="No tenants yet">
        Make one for each party whose conversations must be kept apart.
      </Empty>
    );
  }
  return (
    <ul aria-label="Tenants">
      {tenants.map(({ id, name, retention, search }) => (
        <ListRow key={id} href={linkTo('tenants', id)} current={id === open} icon={Building2} title={name}>
          <span>
            {retention ? `Keeps ${formatPeriod(retention)}` : 'Default retention'}
            {search === 'index' && ' · indexed'}
          </span>
          <code>{id.slice(0, 8)}</code>
        </ListRow>
      ))}
    </ul>
  );
}
