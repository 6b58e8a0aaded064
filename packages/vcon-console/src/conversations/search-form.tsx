import { Search, SlidersHorizontal } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Query } from '../api/client.ts';
import { boundsOfDays, isUuid } from '../format.ts';
import { navigate } from '../state/route.ts';
import { Button } from '../ui/button.tsx';
import { DateField, Field, Form, type Values } from '../ui/form.tsx';

export function SearchForm({ onSearch }: { onSearch(criteria: Query): void }) {
  const [expanded, setExpanded] = useState(false);
  const [filterCount, setFilterCount] = useState(0);

  function submit({ query = '', party, tag, from, to }: Values) {
    if (isUuid(query)) return navigate('conversations', query);
    setFilterCount([party, tag, from, to].filter(Boolean).length);
    onSearch({ query, party, tag, ...boundsOfDays(from, to) });
  }

  return (
    <search>
      <Form class="search" onSubmit={submit}>
        <div class="row">
          <input name="query" type="search" aria-label="Words or uuid" placeholder="Words, a “phrase” or a uuid" />
          <Button icon={Search} label="Search" />
          <Button
            icon={SlidersHorizontal}
            label={filterCount ? `Filters: ${filterCount}` : 'Filters'}
            expanded={expanded}
            onClick={() => setExpanded(!expanded)}
          >
            {filterCount || null}
          </Button>
        </div>
        <div class="pairs" hidden={!expanded}>
          <Field label="Party" name="party" placeholder="Name or number" />
          <Field label="Tag" name="tag" placeholder="key:value" />
          <DateField label="From" name="from" />
          <DateField label="To" name="to" />
        </div>
      </Form>
    </search>
  );
}
