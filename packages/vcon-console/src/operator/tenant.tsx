import type { TenantInfo, TenantWaiting } from '@strongroom/vcon-store';
import { ScrollText, Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Failure, withQuery } from '../api/client.ts';
import { formatPeriod } from '../format.ts';
import { linkTo, navigate } from '../state/route.ts';
import { useSession } from '../state/session.ts';
import { LinkButton } from '../ui/button.tsx';
import { ConfirmButton } from '../ui/dialog.tsx';
import { Checkbox, Field, type Values } from '../ui/form.tsx';
import { Card, Identifier } from '../ui/layout.tsx';
import { Keys } from './keys.tsx';
import { RetentionFields, retentionIn, ShorteningWarning } from './retention.tsx';
import { WaitingNotice } from './waiting.tsx';

interface TenantProps {
  tenant: TenantInfo;
  onChange(): void;
}

export function Tenant({ tenant, waiting, onChange }: TenantProps & { waiting: TenantWaiting | undefined }) {
  const { api, announce } = useSession();
  const { id, name, retention, search } = tenant;
  const path = `/admin/tenants/${id}`;
  const indexed = search === 'index';

  async function save(request: Promise<unknown>) {
    await request;
    announce('Saved.');
    onChange();
  }

  return (
    <article class="stack">
      <header>
        <h2>{name}</h2>
        <p class="outline">
          <Identifier what="tenant id">{id}</Identifier>
        </p>
        <div class="row">
          <LinkButton href={linkTo('audit', id)} icon={ScrollText}>
            Audit trail
          </LinkButton>
          <Removal tenant={tenant} onChange={onChange} />
        </div>
      </header>
      {waiting && <WaitingNotice waiting={waiting} />}
      <div class="side-by-side">
        <Setting title="Retention" value={formatPeriod(retention)} about="How long deleted and replaced versions stay.">
          <ConfirmButton
            button={{ text: 'Change', tone: 'quiet', label: 'Change retention' }}
            title="Change the retention period?"
            confirm="Change retention"
            destructive
            onConfirm={(values) => save(api.send('PATCH', path, { retention: retentionIn(values) }))}
          >
            <ShorteningWarning />
            <RetentionFields period={retention} />
          </ConfirmButton>
        </Setting>
        <Setting
          title="Search index"
          value={indexed ? 'On' : 'Off'}
          about={indexed ? 'Searches open only the likely matches.' : 'Searches decrypt each vCon in turn.'}
        >
          <ConfirmButton
            button={{ text: indexed ? 'Turn off' : 'Turn on', tone: 'quiet' }}
            title={`Turn the search index ${indexed ? 'off' : 'on'}?`}
            confirm={indexed ? 'Turn off' : 'Turn on'}
            destructive={indexed}
            onConfirm={() => save(api.send('PUT', `${path}/search`, { search: indexed ? 'scan' : 'index' }))}
          >
            <p>
              {indexed
                ? 'The index is discarded. Searches find the same conversations, but more slowly.'
                : 'Searches get much faster. The index holds no words, but someone with the database could tell which conversations share a word, and how common it is.'}
            </p>
          </ConfirmButton>
        </Setting>
      </div>
      <Keys path={`${path}/keys`} revokePath="/admin/keys" />
    </article>
  );
}

function Setting(props: { title: string; value: string; about: string; children: ComponentChildren }) {
  return (
    <Card title={props.title} actions={props.children}>
      <p class="setting">
        <strong>{props.value}</strong> <small>{props.about}</small>
      </p>
    </Card>
  );
}

function Removal({ tenant: { id, name }, onChange }: TenantProps) {
  const { api, announce } = useSession();
  async function remove({ typed, force }: Values) {
    if (typed !== name) throw new Failure("That is not this tenant's name");
    await api.send('DELETE', withQuery(`/admin/tenants/${id}`, { force: force === 'on' }));
    announce('The tenant was removed.');
    onChange();
    navigate('tenants');
  }
  return (
    <ConfirmButton
      button={{ text: 'Remove', icon: Trash2 }}
      title={`Remove ${name}?`}
      confirm="Remove for good"
      destructive
      onConfirm={remove}
    >
      <p>
        Its encryption key, API keys and audit log are <strong>destroyed for good</strong>. A tenant with a vCon under a
        legal hold is never removed.
      </p>
      <Checkbox
        name="force"
        label="Destroy its vCons too"
        hint="Every version, live or deleted. Without this, only an empty tenant is removed."
      />
      <Field label="Type the tenant's name" name="typed" required />
    </ConfirmButton>
  );
}
