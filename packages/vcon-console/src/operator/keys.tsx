import type { KeyInfo } from '@strongroom/vcon-store';
import { KeyRound } from 'lucide-preact';
import { formatDay, formatMinute } from '../format.ts';
import { useSession } from '../state/session.ts';
import { useGet } from '../state/use-get.ts';
import { ConfirmButton } from '../ui/dialog.tsx';
import { Badge, Card, PageHeader } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { NewKey } from './new-key.tsx';

export function OwnKeys() {
  return (
    <div class="page stack">
      <PageHeader title="Keys">Give each producer, agent and person a key of their own. Times are UTC.</PageHeader>
      <Keys path="/tenant/keys" revokePath="/tenant/keys" level={2} />
    </div>
  );
}

export function Keys({ path, revokePath, level }: { path: string; revokePath: string; level?: 2 }) {
  const { api, announce, key: own } = useSession();
  const keys = useGet<KeyInfo[]>(path);

  async function revoke(id: string) {
    await api.send('DELETE', `${revokePath}/${id}`);
    announce('Revoked.');
    keys.reload();
  }

  const columns = {
    Key: ({ id, label }: KeyInfo) => (
      <span class="two-lines">
        <strong>{label}</strong> <code>{id}</code>
      </span>
    ),
    Scopes: ({ scopes }: KeyInfo) => scopes.join(', '),
    'Last used': ({ last_used_at: at }: KeyInfo) => (at ? <time dateTime={at}>{formatMinute(at)}</time> : 'Never'),
    State: (key: KeyInfo) => <State {...key} />,
    Action: ({ id, label, revoked_at }: KeyInfo) =>
      !revoked_at && (
        <ConfirmButton
          button={{ text: 'Revoke', tone: 'quiet', label: `Revoke ${label}` }}
          title={`Revoke “${label}”?`}
          confirm="Revoke"
          destructive
          onConfirm={() => revoke(id)}
        >
          <p>
            Its next request is refused, and it <strong>cannot be brought back</strong>. A producer that still uses it
            stores nothing more. {id === own.id && 'It is the key that you are using, so the console will lock.'}
          </p>
        </ConfirmButton>
      ),
  };
  return (
    <Card title="API keys" level={level} actions={<NewKey path={path} onMade={keys.reload} />}>
      <Loaded from={keys}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty icon={KeyRound} title="No keys yet">
              Nothing can be stored or read here until there is one.
            </Empty>
          ) : (
            <Table label="API keys, newest first" rows={rows.toReversed()} keyOf={({ id }) => id} columns={columns} />
          )
        }
      </Loaded>
    </Card>
  );
}

function State({ revoked_at, expires_at }: KeyInfo) {
  if (revoked_at) return <Badge>{`Revoked ${formatDay(revoked_at)}`}</Badge>;
  if (!expires_at) return <Badge tone="good">Active</Badge>;
  const expired = Date.parse(expires_at) <= Date.now();
  return <Badge tone={expired ? 'bad' : 'good'}>{`${expired ? 'Expired' : 'Until'} ${formatDay(expires_at)}`}</Badge>;
}
