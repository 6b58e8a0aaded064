import { Scale, Trash2 } from 'lucide-preact';
import { waitingIn } from '../legal/waiting.ts';
import { Reader } from '../reader/reader.tsx';
import { linkTo } from '../state/route.ts';
import { useSession } from '../state/session.ts';
import { LinkButton } from '../ui/button.tsx';
import { ConfirmButton } from '../ui/dialog.tsx';

export const DeletionWarning = () => (
  <p>
    It disappears from searches and reads at once, and its uuid can never be stored again. A legal key can restore it
    until its retention period ends. If that has already passed and there is no hold, it is{' '}
    <strong>erased for good</strong> after seven days, or at once if the period is 0 days.
  </p>
);

export function OpenConversation({ uuid, onDeleted }: { uuid: string; onDeleted(): void }) {
  const { api, can, announce } = useSession();
  const path = `/vcons/${uuid}`;
  async function remove() {
    announce(`Deleted.${waitingIn(await api.send('DELETE', path))}`);
    onDeleted();
  }
  return (
    <Reader path={path} uuid={uuid}>
      {can('legal') && (
        <LinkButton href={linkTo('legal', uuid)} icon={Scale}>
          Holds and versions
        </LinkButton>
      )}
      {can('delete') && (
        <ConfirmButton
          button={{ text: 'Delete', icon: Trash2 }}
          title="Delete this conversation?"
          confirm="Delete"
          destructive
          onConfirm={remove}
        >
          <DeletionWarning />
        </ConfirmButton>
      )}
    </Reader>
  );
}
