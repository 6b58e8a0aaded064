import type { Scope } from '@strongroom/vcon-store';
import { Plus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Failure } from '../api/client.ts';
import { useSession } from '../state/session.ts';
import { ConfirmButton } from '../ui/dialog.tsx';
import { Checkbox, Field, type Values } from '../ui/form.tsx';
import { type MadeKey, TokenDialog } from './token-dialog.tsx';

const SCOPES: Record<Exclude<Scope, 'admin'>, string> = {
  write: 'Store and replace',
  read: 'Search and read',
  delete: 'Delete',
  legal: 'Hold, restore, read old versions',
  audit: 'Read and verify the audit log',
  tenant_admin: 'Make and revoke keys',
};

export function NewKey({ path, onMade }: { path: string; onMade(): void }) {
  const { api, can } = useSession();
  const [made, setMade] = useState<MadeKey>();
  const offered = Object.entries(SCOPES).filter(([scope]) => scope !== 'tenant_admin' || can('admin'));

  async function create({ label, scopes, days }: Values) {
    if (!scopes) throw new Failure('Choose at least one scope');
    const request = { label, scopes: scopes.split(' '), expires_in_days: days ? Number(days) : undefined };
    setMade(await (await api.send('POST', path, request)).json());
    onMade();
  }

  return (
    <>
      <ConfirmButton button={{ text: 'New key', icon: Plus }} title="New key" confirm="Create key" onConfirm={create}>
        <Field label="Label" name="label" required hint="Who or what will use it." />
        <fieldset class="pairs">
          <legend>Scopes</legend>
          {offered.map(([scope, meaning]) => (
            <Checkbox key={scope} name="scopes" value={scope} label={scope} hint={meaning} />
          ))}
        </fieldset>
        <Field
          label="Days until it expires"
          name="days"
          type="number"
          min={1}
          max={365}
          hint="Left empty, it lasts as long as the server allows."
        />
      </ConfirmButton>
      {made && <TokenDialog made={made} onDone={() => setMade(undefined)} />}
    </>
  );
}
