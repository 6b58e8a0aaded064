import { CircleAlert, type LucideIcon, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Failure } from '../api/client.ts';
import { counted } from '../format.ts';
import type { Fetched } from '../state/use-get.ts';
import type { Pages } from '../state/use-pages.ts';
import { Button } from './button.tsx';

interface MessageProps {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}

export function Empty({ icon: Icon, title, children }: MessageProps) {
  return (
    <div class="empty" role="status">
      <Icon />
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

type NoticeProps = MessageProps & { tone: 'good' | 'warn' | 'bad' | 'neutral'; action?: ComponentChildren };

export function Notice({ icon: Icon, title, children, tone, action }: NoticeProps) {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div>
        <strong>{title}</strong>
        {children && <p>{children}</p>}
      </div>
      {action}
    </div>
  );
}

export function FailureNotice({ failure, retry }: { failure: Failure | undefined; retry?(): void }) {
  if (!failure) return null;
  const action = retry && <Button onClick={retry}>Try again</Button>;
  return (
    <Notice tone="bad" icon={CircleAlert} title={failure.message} action={action}>
      {failure.detail}
    </Notice>
  );
}

function Loading() {
  return (
    <div class="loading" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}

/** Its content once that is there; until then a placeholder, or the reason why it did not come. */
export function Loaded<Value>({ from, children }: { from: Fetched<Value>; children(value: Value): ComponentChildren }) {
  if (from.failure) return <FailureNotice failure={from.failure} retry={from.reload} />;
  return from.value === undefined ? <Loading /> : children(from.value);
}

/** Says that a search may be incomplete. */
export function UnreadableNotice({ count }: { count: number }) {
  if (count === 0) return null;
  return (
    <Notice tone="warn" icon={TriangleAlert} title={`Passed over ${counted(count, 'encrypted or damaged vCon')}`}>
      Their parties could not be compared. The operator can name the damaged ones with vcon-server check.
    </Notice>
  );
}

interface PagedProps<Row> {
  from: Pages<Row>;
  empty: ComponentChildren;
  children: ComponentChildren;
}

export function Paged<Row>({ from: { rows, next, loading, failure, more }, empty, children }: PagedProps<Row>) {
  const hasRows = rows.length > 0;
  if (!hasRows && loading) return <Loading />;
  if (!hasRows && !next) return empty;
  return (
    <>
      {hasRows && children}
      <FailureNotice failure={failure} retry={more} />
      {next && !failure && (
        <div class="more">
          <Button busy={loading} onClick={more}>
            Show more
          </Button>
        </div>
      )}
    </>
  );
}
