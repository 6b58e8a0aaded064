import type { TenantInfo, TenantWaiting } from '@strongroom/vcon-store';
import { Building2, Plus } from 'lucide-preact';
import { counted, formatPeriod } from '../format.ts';
import { linkTo, navigate } from '../state/route.ts';
import { useSession } from '../state/session.ts';
import { useGet } from '../state/use-get.ts';
import { ConfirmButton } from '../ui/dialog.tsx';
import { Field, type Values } from '../ui/form.tsx';
import { Badge, ListRow, PageHeader, Split } from '../ui/layout.tsx';
import { Empty, FailureNotice, Loaded } from '../ui/states.tsx';
import { RetentionFields, retentionIn, ShorteningWarning } from './retention.tsx';
import { Tenant } from './tenant.tsx';

export function Tenants({ id }: { id: string | undefined }) {
  const { api } = useSession();
  const tenants = useGet<TenantInfo[]>('/admin/tenants');
  const purges = useGet<TenantWaiting[]>('/admin/purges');
  const waitingOf = (tenant: string) => purges.value?.find((waiting) => waiting.tenant === tenant);
  const open = tenants.value?.find((tenant) => tenant.id === id);

  function refresh() {
    tenants.reload();
    purges.reload();
  }

  async function create(values: Values) {
    const response = await api.send('POST', '/admin/tenants', { name: values.name, retention: retentionIn(values) });
    const made: { id: string } = await response.json();
    tenants.reload();
    navigate('tenants', made.id);
  }

  const add = (
    <ConfirmButton
      button={{ text: 'New', icon: Plus, label: 'New tenant' }}
      title="New tenant"
      confirm="Create tenant"
      onConfirm={create}
    >
      <Field label="Name" name="name" required hint="A tenant cannot be renamed." />
      <RetentionFields period={null} />
    </ConfirmButton>
  );
  const list = (
    <>
      <PageHeader title="Tenants" actions={add} />
      <DefaultRetention onChange={purges.reload} />
      <FailureNotice failure={purges.failure} retry={purges.reload} />
      <div class="rows">
        <Loaded from={tenants}>{(all) => <List tenants={all} open={id} waitingOf={waitingOf} />}</Loaded>
      </div>
    </>
  );
  return (
    <Split view="tenants" open={id} list={list}>
      {open ? (
        <Tenant tenant={open} waiting={waitingOf(open.id)} onChange={refresh} />
      ) : (
        <Empty icon={Building2} title="Choose a tenant">
          Each has its own encryption key, API keys and audit log. An operator's key reads none of their conversations.
        </Empty>
      )}
    </Split>
  );
}

function DefaultRetention({ onChange }: { onChange(): void }) {
  const { api, announce } = useSession();
  const path = '/admin/retention';
  const { value, failure, reload } = useGet<{ default: string }>(path);
  if (!value) return <FailureNotice failure={failure} retry={reload} />;

  async function save(values: Values) {
    await api.send('PUT', path, { default: retentionIn(values) });
    announce('Saved.');
    reload();
    onChange();
  }
  return (
    <div class="search">
      <div class="row">
        <span>The default retention is {formatPeriod(value.default)}</span>
        <ConfirmButton
          button={{ text: 'Change', tone: 'quiet', label: 'Change the default' }}
          title="Change the period of every tenant that has none of its own?"
          confirm="Change the default"
          destructive
          onConfirm={save}
        >
          <ShorteningWarning />
          <RetentionFields period={value.default} isDefault />
        </ConfirmButton>
      </div>
    </div>
  );
}

interface ListProps {
  tenants: TenantInfo[];
  open: string | undefined;
  waitingOf(tenant: string): TenantWaiting | undefined;
}

function List({ tenants, open, waitingOf }: ListProps) {
  function warningOf(tenant: string) {
    const waiting = waitingOf(tenant);
    return waiting && <Badge tone="warn">{`${counted(waiting.versions, 'purge')} waiting`}</Badge>;
  }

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
        <ListRow
          key={id}
          href={linkTo('tenants', id)}
          current={id === open}
          icon={Building2}
          title={name}
          aside={warningOf(id)}
        >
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
