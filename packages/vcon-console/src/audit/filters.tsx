import type { Activity } from '@strongroom/vcon-store';
import { useState } from 'preact/hooks';
import type { Query } from '../api/client.ts';
import { boundsOfDays, DAY_MS } from '../format.ts';
import { Button } from '../ui/button.tsx';
import { DateField, Field, Form, Select, type Values } from '../ui/form.tsx';

/** Keyed by their length in hours. */
const PERIODS = {
  1: 'Last hour',
  24: 'Last 24 hours',
  168: 'Last 7 days',
  720: 'Last 30 days',
  all: 'All time',
  days: 'Between days',
};

/** The log of one vCon is short, so it is shown in full by default. */
const firstPeriod = (target: string | undefined) => (target ? 'all' : '168');

function filterOf(period: string, { from, to, action, actor, target }: Values): Query {
  const hours = Number(period);
  const bounds = hours ? { since: new Date(Date.now() - (hours * DAY_MS) / 24).toISOString() } : boundsOfDays(from, to);
  return { ...bounds, action: action?.toLowerCase(), actor: actor?.toLowerCase(), target: target?.toLowerCase() };
}

export const firstFilter = (target: string | undefined) => filterOf(firstPeriod(target), { target });

interface FiltersProps {
  target: string | undefined;
  /** Its actions are offered as suggestions. */
  seen: Activity | undefined;
  onApply(filter: Query): void;
}

export function Filters({ target, seen, onApply }: FiltersProps) {
  const [period, setPeriod] = useState(firstPeriod(target));
  const actions = new Set(seen?.buckets.flatMap((bucket) => Object.keys(bucket.actions)));
  return (
    <search>
      <Form class="filters" onSubmit={(values) => onApply(filterOf(period, values))}>
        <Select label="Period" options={PERIODS} value={period} onChange={setPeriod} />
        {period === 'days' && (
          <>
            <DateField label="From" name="from" />
            <DateField label="To" name="to" />
          </>
        )}
        <Field label="Action" name="action" placeholder="Any" list="actions" />
        <Field label="Actor" name="actor" placeholder="Key id, cli or sweep" />
        <Field label="Target" name="target" placeholder="uuid or id" defaultValue={target} />
        <Button>Apply</Button>
        <datalist id="actions">
          {[...actions].sort().map((action) => (
            <option key={action} value={action} />
          ))}
        </datalist>
      </Form>
    </search>
  );
}
