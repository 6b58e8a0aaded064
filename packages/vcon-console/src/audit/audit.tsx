import type { Activity, AuditRecord } from '@strongroom/vcon-store';
import { ScrollText } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import { type Query, withQuery } from '../api/client.ts';
import { useSession } from '../state/session.ts';
import { useGet } from '../state/use-get.ts';
import { type Pager, usePages } from '../state/use-pages.ts';
import { Card, PageHeader } from '../ui/layout.tsx';
import { Empty, Loaded, Paged } from '../ui/states.tsx';
import { Chart } from './chart.tsx';
import { Filters, firstFilter } from './filters.tsx';
import { Records } from './records.tsx';
import { useVerification } from './verification.tsx';

const PAGE = 50;

const bySeq: Pager<AuditRecord[], AuditRecord> = (rows) => ({
  rows,
  next: rows.length < PAGE ? null : { before: rows.at(-1)?.seq },
  unreadable: 0,
});

export const Audit = ({ id }: { id: string | undefined }) => <Log key={id} target={id} />;

function Log({ target }: { target: string | undefined }) {
  const isAdmin = useSession().can('admin');
  const path = isAdmin ? '/admin/audit' : '/audit';
  const [filter, setFilter] = useState(() => firstFilter(target));
  const activity = useGet<Activity>(withQuery(`${path}/activity`, filter));
  const query = useMemo(() => ({ ...filter, order: 'newest', limit: PAGE }), [filter]);
  const records = usePages('GET', path, query, bySeq);
  const verification = useVerification(`${path}/verify`);

  function apply(wanted: Query) {
    setFilter(wanted);
    activity.reload();
  }

  const empty = (
    <Empty icon={ScrollText} title="No records match">
      Try a longer period, or fewer filters.
    </Empty>
  );
  return (
    <div class="page stack">
      <PageHeader title={isAdmin ? 'Admin audit log' : 'Audit log'} actions={verification.buttons}>
        Who did what, and when. It never holds content. Times are UTC.
      </PageHeader>
      {verification.outcome}
      <Filters target={target} seen={activity.value} onApply={apply} />
      <Card title="Activity" level={2}>
        <Loaded from={activity}>{(value) => <Chart activity={value} />}</Loaded>
      </Card>
      <Card title="Records" level={2}>
        <Paged from={records} empty={empty}>
          <Records rows={records.rows} />
        </Paged>
      </Card>
    </div>
  );
}
