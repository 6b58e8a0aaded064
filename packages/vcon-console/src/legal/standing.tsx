import type { LegalVcon } from '@strongroom/vcon-store';
import { ArchiveRestore, CircleCheck, Gavel, Trash2 } from 'lucide-preact';
import { formatMinute } from '../format.ts';
import { useSession } from '../state/session.ts';
import { Ask } from '../ui/dialog.tsx';
import { Field } from '../ui/form.tsx';
import { Notice } from '../ui/states.tsx';

interface StandingProps {
  path: string;
  /** Absent for a live vCon without a hold, which the legal list leaves out. */
  vcon: LegalVcon | undefined;
  onChange(): void;
}

export function Standing({ path, vcon, onChange }: StandingProps) {
  const { api, announce } = useSession();
  async function change(request: Promise<unknown>, done: string) {
    await request;
    announce(done);
    onChange();
  }

  const hold = (
    <Ask
      button={{ text: 'Hold', icon: Gavel }}
      title="Put this vCon under a legal hold?"
      confirm="Hold"
      onConfirm={({ reason }) => change(api.send('PUT', `${path}/hold`, { reason: reason || undefined }), 'Held.')}
    >
      <p>None of its versions is purged until the hold is released. It can still be replaced or deleted.</p>
      <Field label="Reason" name="reason" hint="Such as a case number. Anyone with a legal key sees it." />
    </Ask>
  );
  const release = (
    <Ask
      button={{ text: 'Release' }}
      title="Release the hold?"
      confirm="Release"
      destructive
      onConfirm={() => change(api.send('DELETE', `${path}/hold`), 'Released.')}
    >
      <p>
        The reason is forgotten. Any deleted or replaced version that is past its retention period will be{' '}
        <strong>erased for good</strong> by the next purge.
      </p>
    </Ask>
  );
  const restore = (
    <Ask
      button={{ text: 'Restore', icon: ArchiveRestore }}
      title="Restore this vCon?"
      confirm="Restore"
      onConfirm={() => change(api.send('POST', `${path}/restore`), 'Restored.')}
    >
      <p>Its latest version becomes current again, and every key with the read scope can find and read it.</p>
    </Ask>
  );

  const purge = vcon?.purge_at ? `It will be erased for good from ${formatMinute(vcon.purge_at)} UTC.` : undefined;
  return (
    <>
      {vcon?.held ? (
        <Notice tone="warn" icon={Gavel} title="Under a legal hold" action={release}>
          {vcon.hold_reason ?? 'No reason was given.'}
        </Notice>
      ) : (
        <Notice tone="neutral" icon={CircleCheck} title="No hold" action={hold} />
      )}
      {vcon?.deleted_at && (
        <Notice tone="neutral" icon={Trash2} title={`Deleted ${formatMinute(vcon.deleted_at)} UTC`} action={restore}>
          {purge ?? (vcon.held ? 'The hold keeps it from being purged.' : 'Its retention period never ends.')}
        </Notice>
      )}
    </>
  );
}
