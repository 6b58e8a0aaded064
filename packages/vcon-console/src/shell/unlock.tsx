import { useEffect } from 'preact/hooks';
import { Failure } from '../api/client.ts';
import { audience } from '../state/session.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../ui/button.tsx';
import { Field, Form } from '../ui/form.tsx';
import { FailureNotice } from '../ui/states.tsx';

const INVITATIONS: Record<string, string> = {
  everyone: "Paste a tenant's key or an operator's. What you see follows its scopes.",
  tenants: "Paste a tenant's key. What you see follows its scopes.",
  operators: "Paste an operator's key. Tenants have an address of their own.",
};

/** A pasted API key may come with quotes, or with the rest of its Authorization header. */
function tokenIn(pasted = ''): string {
  const [token] = /vcs_[\da-f]{16}_[\w-]{43}(?![\w-])/.exec(pasted) ?? [];
  if (token) return token;
  throw new Failure('That is not a key', 'A key starts with vcs_ and is 64 characters long.');
}

const focus = (input: HTMLInputElement | null) => input?.focus();

export function Unlock({ refusal, onKey }: { refusal: Failure | undefined; onKey(token: string): Promise<void> }) {
  const { run, busy, failure } = useAction();
  useEffect(() => {
    document.title = 'Strongroom';
  }, []);
  return (
    <main class="unlock">
      <Form class="card stack" onSubmit={({ key }) => run(async () => onKey(tokenIn(key)))}>
        <header>
          <img src="icon.svg" alt="" />
          <h1>Open the strongroom</h1>
          <p>{INVITATIONS[audience ?? '']}</p>
        </header>
        <Field label="Key" name="key" type="password" placeholder="vcs_…" autocomplete="off" required ref={focus} />
        <FailureNotice failure={failure ?? refusal} />
        <Button tone="primary" busy={busy}>
          Unlock
        </Button>
      </Form>
      <p>The key stays in this tab's memory, and is forgotten when you lock, reload or leave.</p>
    </main>
  );
}
