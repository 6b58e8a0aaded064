import { Eye, EyeOff } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useAction } from '../state/use-action.ts';
import { Button } from '../ui/button.tsx';
import { Card } from '../ui/layout.tsx';
import { FailureNotice } from '../ui/states.tsx';
import type { Part, Reveals } from './use-reveals.ts';

/** The button that reveals a part or hides it again, and the notice of why it could not. */
export function useRevealButton({ shown, reveal, hide }: Reveals, part: Part, what: string) {
  const { run, busy, failure } = useAction();
  const { subject, parties, analysis, dialog, links } = shown;
  const isShown = part === 'all' ? subject && parties && analysis && dialog && links : shown[part];
  const verb = isShown ? 'Hide' : 'Reveal';
  const button = (
    <Button
      tone={part === 'all' ? 'plain' : 'quiet'}
      icon={isShown ? EyeOff : Eye}
      label={`${verb} ${what}`}
      busy={busy}
      onClick={() => (isShown ? hide(part) : run(() => reveal(part)))}
    >
      {part === 'all' ? `${verb} all` : verb}
    </Button>
  );
  return { button, notice: <FailureNotice failure={failure} /> };
}

interface PartCardProps {
  reveals: Reveals;
  part: Part;
  title: string;
  children: ComponentChildren;
}

export function PartCard({ reveals, part, title, children }: PartCardProps) {
  const { button, notice } = useRevealButton(reveals, part, title.toLowerCase());
  return (
    <Card title={title} actions={button}>
      {notice}
      {children}
    </Card>
  );
}

/** Placeholder bars for masked text. Their widths are fixed, so they leak nothing about it. */
export function Redacted({ lines = 1 }: { lines?: 1 | 2 | 3 }) {
  return (
    <span class="redacted" role="img" aria-label="Hidden">
      <i />
      {lines > 1 && <i />}
      {lines > 2 && <i />}
    </span>
  );
}
