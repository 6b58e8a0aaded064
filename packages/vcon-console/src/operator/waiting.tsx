import type { TenantWaiting, Waiting } from '@strongroom/vcon-store';
import { Hourglass } from 'lucide-preact';
import { describeWaiting } from '../legal/waiting.ts';
import { Notice } from '../ui/states.tsx';

const CAUSES: Record<Waiting['causes'][number], string> = {
  period: 'Its period was shortened: set it back to cancel this.',
  default: 'The default period changed: set it back to cancel this.',
  clock: 'The clock jumped, or no server was running: if the clock is wrong, put it right to cancel this.',
  restore: 'The store was restored: check its holds and periods.',
  release: 'A hold was released: a legal key can hold the vCon again.',
  delete: 'An old vCon was deleted or replaced: a legal key can restore or hold it.',
};

export function WaitingNotice({ waiting: { versions, first_purge_at, causes, tenant } }: { waiting: TenantWaiting }) {
  return (
    <Notice tone="warn" icon={Hourglass} title={describeWaiting(versions, first_purge_at)}>
      {causes.map((cause) => CAUSES[cause]).join(' ')} To skip the wait, run{' '}
      <code>vcon-server purge now --tenant {tenant}</code>
    </Notice>
  );
}
