import { ArrowLeft, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { linkTo } from '../state/route.ts';
import { CopyButton } from './button.tsx';

interface Titled {
  title: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function PageHeader({ title, actions, children }: Titled) {
  return (
    <header class="page-header">
      <div>
        <h1>{title}</h1>
        {children && <p>{children}</p>}
      </div>
      <div class="row">{actions}</div>
    </header>
  );
}

export function Card({ title, actions, children, level = 3 }: Titled & { level?: 2 | 3 }) {
  const Heading = `h${level}` as const;
  return (
    <section class="card" aria-label={title}>
      <header>
        <Heading>{title}</Heading>
        <div class="row">{actions}</div>
      </header>
      {children}
    </section>
  );
}

interface SplitProps {
  view: string;
  /** The id of what is open. */
  open: string | undefined;
  list: ComponentChildren;
  children: ComponentChildren;
}

/** A list beside what is open. A narrow screen shows one of the two. */
export function Split({ view, open, list, children }: SplitProps) {
  const panes = useRef<HTMLDivElement>(null);
  const previous = useRef(open);
  useEffect(() => {
    // Focus moves into what was opened, and back to its row when it closes.
    const target = open ? '.detail' : previous.current && `a[href="${linkTo(view, previous.current)}"]`;
    if (target) panes.current?.querySelector<HTMLElement>(target)?.focus();
    previous.current = open;
  }, [view, open]);
  return (
    <div ref={panes} class={open ? 'split open' : 'split'}>
      <div class="list">{list}</div>
      <section class="detail" key={open} tabIndex={-1} aria-label="Details">
        <a class="back" href={linkTo(view)}>
          <ArrowLeft /> Back to the list
        </a>
        {children}
      </section>
    </div>
  );
}

interface ListRowProps {
  href: string;
  current: boolean;
  icon: LucideIcon;
  title: ComponentChildren;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function ListRow({ href, current, icon: Icon, title, aside, children }: ListRowProps) {
  return (
    <li>
      <a class="list-row" href={href} aria-current={current}>
        <Icon />
        <strong>{title}</strong>
        <span class="aside">{aside}</span>
        <span class="facts">{children}</span>
      </a>
    </li>
  );
}

export function Badge({
  tone = 'neutral',
  children,
}: {
  tone?: 'neutral' | 'good' | 'warn' | 'bad';
  children: string;
}) {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Identifier({ what, children }: { what: string; children: string }) {
  return (
    <span class="identifier">
      <code>{children}</code>
      <CopyButton text={children} what={what} />
    </span>
  );
}

/** A block of text with a copy button. */
export function Snippet({ title, children }: { title: string; children: string }) {
  return (
    <figure class="snippet">
      <figcaption>
        {title} <CopyButton text={children} what={title} />
      </figcaption>
      <pre>{children}</pre>
    </figure>
  );
}
