import type { Verification } from '@strongroom/vcon-store';
import { ShieldAlert, ShieldCheck } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { withQuery } from '../api/client.ts';
import { counted } from '../format.ts';
import { useSession } from '../state/session.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../ui/button.tsx';
import { ConfirmButton } from '../ui/dialog.tsx';
import { Field } from '../ui/form.tsx';
import { Identifier } from '../ui/layout.tsx';
import { FailureNotice, Notice } from '../ui/states.tsx';

type Result = Verification & { compared: boolean };

export function useVerification(path: string) {
  const { api } = useSession();
  const { run, busy, failure } = useAction();
  const [result, setResult] = useState<Result>();

  async function verify(checkpoint?: string) {
    setResult(undefined);
    const { value } = await api.get<Verification>(withQuery(path, { checkpoint }));
    setResult({ ...value, compared: Boolean(checkpoint) });
  }

  const buttons = (
    <>
      <ConfirmButton
        button={{ text: 'Use a checkpoint' }}
        title="Verify against a checkpoint"
        confirm="Verify"
        onConfirm={({ checkpoint }) => verify(checkpoint)}
      >
        <p>A checkpoint from an earlier verification also shows whether the log was rolled back since.</p>
        <Field label="Checkpoint" name="checkpoint" required />
      </ConfirmButton>
      <Button tone="primary" icon={ShieldCheck} busy={busy} onClick={() => run(verify)}>
        Verify the chain
      </Button>
    </>
  );
  return { buttons, outcome: result ? <Outcome {...result} /> : <FailureNotice failure={failure} /> };
}

function Outcome({ fault, records, checkpoint, compared }: Result) {
  if (fault) {
    return (
      <Notice tone="bad" icon={ShieldAlert} title={`The chain fails at record ${fault.seq}`}>
        {fault.detail}
      </Notice>
    );
  }
  return (
    <Notice tone="good" icon={ShieldCheck} title={`The chain is intact${compared ? ', and holds the checkpoint' : ''}`}>
      {counted(records, 'record')} checked. Keep this checkpoint outside the server, to verify against later:{' '}
      {checkpoint && <Identifier what="checkpoint">{checkpoint}</Identifier>}
    </Notice>
  );
}
