import type { Hold, LegalVcon } from '@strongroom/vcon-store';
import { ArchiveRestore, CircleCheck, Gavel, Trash2 } from 'lucide-preact';
import { formatMinute } from '../format.ts';
import { useSession } from '../state/session.ts';
import { ConfirmButton } from '../ui/dialog.tsx';
import { Field } from '../ui/form.tsx';
import { Notice } from '../ui/states.tsx';
import { waitingIn } from './waiting.ts';

interface StandingProps {
  path: string;
  /** Absent for a live vCon without a hold, which the legal list leaves out. */
  vcon: LegalVcon | undefined;
  onChange(): void;
}

export function Standing({ path, vcon, onChange }: StandingProps) {
  const { api, announce } = useSession();
  async function change(request: Promise<Response>, done: string) {
    announce(done + waitingIn(await request));
    onChange();
  }

  const holds = vcon?.holds ?? [];
  const hold = (
    <ConfirmButton
      button={{ text: holds.length > 0 ? 'Add a hold' : 'Hold', icon: Gavel }}
      title="Put this vCon under a legal hold?"
      confirm="Hold"
      onConfirm={({ reason }) => change(api.send('PUT', `${path}/hold`, { reason: reason || undefined }), 'Held.')}
    >
      <p>None of its versions is purged until all its holds are released. It can still be replaced or deleted.</p>
      <Field
        label="Reason"
        name="reason"
        hint="Such as a case number. Each reason is a hold of its own. Anyone with a legal key sees it."
      />
    </ConfirmButton>
  );
  const release = ({ id, reason }: Hold) => (
    <ConfirmButton
      button={{ text: 'Release', ...(holds.length > 1 && { label: `Release ${reason ?? id}` }) }}
      title="Release the hold?"
      confirm="Release"
      destructive
      onConfirm={() => change(api.send('DELETE', `${path}/hold?hold=${id}`), 'Released.')}
    >
      {holds.length > 1 ? (
        <p>Its reason is forgotten. The other holds still keep every version.</p>
      ) : (
        <p>
          Its reason is forgotten. Any deleted or replaced version that is past its retention period will be{' '}
          <strong>erased for good</strong> after seven days, unless the vCon is held again.
        </p>
      )}
    </ConfirmButton>
  );
  const restore = (
    <ConfirmButton
      button={{ text: 'Restore', icon: ArchiveRestore }}
      title="Restore this vCon?"
      confirm="Restore"
      onConfirm={() => change(api.send('POST', `${path}/restore`), 'Restored.')}
    >
      <p>Its latest version becomes current again, and every key with the read scope can find and read it.</p>
    </ConfirmButton>
  );

  return (
    <>
      {holds.map((held) => (
        <Notice key={held.id} tone="warn" icon={Gavel} title="Under a legal hold" action={release(held)}>
          {held.reason ?? 'No reason was given.'}{' '}
          <small>
            Placed {formatMinute(held.placed_at)} UTC by <code>{held.author}</code>
          </small>
        </Notice>
      ))}
      {holds.length > 0 ? (
        <div class="row">{hold}</div>
      ) : (
        <Notice tone="neutral" icon={CircleCheck} title="No hold" action={hold} />
      )}
      {vcon?.deleted_at && (
        <Notice tone="neutral" icon={Trash2} title={`Deleted ${formatMinute(vcon.deleted_at)} UTC`} action={restore}>
          {purgeStatusOf(vcon)}
        </Notice>
      )}
    </>
  );
}

function purgeStatusOf({ held, next_purge_at: first, purge_at: last }: LegalVcon): string {
  if (held) return 'The hold keeps it from being purged.';
  if (!first) return 'Its retention period never ends.';
  if (first === last) return `It will be erased for good from ${formatMinute(first)} UTC.`;
  return `Its versions will be erased for good one by one, the first from ${formatMinute(first)} UTC.`;
}
