import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useAction } from '../state/use-action.ts';
import { Button } from './button.tsx';
import { Form, type Values } from './form.tsx';
import { FailureNotice } from './states.tsx';

interface DialogProps {
  title: string;
  children: ComponentChildren;
  /** Without this, Escape does not close it. */
  onDismiss?: (() => void) | undefined;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
export function Dialog({ title, children, onDismiss }: DialogProps) {
  const id = useId();
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} aria-labelledby={id} onClose={() => (onDismiss ? onDismiss() : element.current?.showModal())}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

interface ConfirmButtonProps {
  /** The button that opens the dialog. */
  button: { text: string; icon?: LucideIcon; tone?: 'primary' | 'quiet'; label?: string };
  title: string;
  /** What will happen, and any fields. */
  children: ComponentChildren;
  confirm: string;
  destructive?: boolean;
  onConfirm(values: Values): Promise<unknown>;
}

/** A button that asks before it acts. If the server refuses, the dialog stays open with the reason. */
export function ConfirmButton({ button: { text, ...button }, ...dialog }: ConfirmButtonProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)}>
        {text}
      </Button>
      {open && <ConfirmDialog {...dialog} close={() => setOpen(false)} />}
    </>
  );
}

function ConfirmDialog(props: Omit<ConfirmButtonProps, 'button'> & { close(): void }) {
  const { title, children, confirm, destructive, onConfirm, close } = props;
  const { run, busy, failure } = useAction();
  return (
    <Dialog title={title} onDismiss={busy ? undefined : close}>
      <Form class="stack" onSubmit={(values) => run(() => onConfirm(values).then(close))}>
        {children}
        <FailureNotice failure={failure} />
        <footer>
          <Button onClick={() => busy || close()}>Cancel</Button>
          <Button tone={destructive ? 'danger' : 'primary'} busy={busy}>
            {confirm}
          </Button>
        </footer>
      </Form>
    </Dialog>
  );
}
