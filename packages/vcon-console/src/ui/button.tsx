import { Check, Copy, LoaderCircle, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { useSession } from '../state/session.ts';

interface ButtonProps {
  children?: ComponentChildren;
  icon?: LucideIcon;
  tone?: 'plain' | 'primary' | 'quiet' | 'danger';
  /** Its name for a screen reader, where the text alone does not say enough. */
  label?: string;
  busy?: boolean;
  expanded?: boolean;
  /** Without this, it submits its form. */
  onClick?(): void;
}

export function Button({ children, icon, tone = 'plain', label, busy, expanded, onClick }: ButtonProps) {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class={`button ${tone} ${children ? '' : 'square'}`}
      aria-label={label}
      title={children ? undefined : label}
      // A disabled button would drop the keyboard's focus.
      aria-disabled={busy}
      aria-expanded={expanded}
      onClick={busy ? undefined : onClick}
    >
      {Icon && <Icon class={busy ? 'spinning' : undefined} />}
      {children}
    </button>
  );
}

export function LinkButton({ href, icon: Icon, children }: { href: string; icon: LucideIcon; children: string }) {
  return (
    <a class="button plain" href={href}>
      <Icon />
      {children}
    </a>
  );
}

export function CopyButton({ text, what }: { text: string; what: string }) {
  const { announce } = useSession();
  const [copied, setCopied] = useState<string>();
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => setCopied(text),
      () => announce('The browser did not allow copying. Select the text instead.'),
    );
  const done = copied === text;
  return (
    <Button tone="quiet" icon={done ? Check : Copy} label={`${done ? 'Copied' : 'Copy'} ${what}`} onClick={copy} />
  );
}
