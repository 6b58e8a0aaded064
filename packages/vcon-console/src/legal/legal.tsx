import type { LegalVcon } from '@strongroom/vcon-store';
import { Gavel, Scale, Search, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { formatDay, isUuid } from '../format.ts';
import { linkTo, navigate } from '../state/route.ts';
import { byCursor, usePages } from '../state/use-pages.ts';
import { Button } from '../ui/button.tsx';
import { Form, Segments } from '../ui/form.tsx';
import { ListRow, PageHeader, Split } from '../ui/layout.tsx';
import { Empty, Paged, UnreadableNotice } from '../ui/states.tsx';
import { Case } from './case.tsx';

const KINDS = { '': 'All', held: 'Held', deleted: 'Deleted' };

export function Legal({ id }: { id: string | undefined }) {
  const [query, setQuery] = useState({ only: '', party: '', limit: 50 });
  const { only, party } = query;
  const vcons = usePages('POST', '/legal/search', query, byCursor<LegalVcon>);

  const empty = (
    <Empty icon={Scale} title={party ? 'Nothing matches' : `Nothing is ${only || 'held or deleted'}`}>
      To put a vCon under a hold, enter its uuid above.
    </Empty>
  );
  const list = (
    <>
      <PageHeader title="Legal" />
      <search>
        <Form
          class="search"
          onSubmit={({ sought = '' }) =>
            isUuid(sought) ? navigate('legal', sought) : setQuery({ ...query, party: sought })
          }
        >
          <div class="row">
            <input name="sought" type="search" aria-label="Party or uuid" placeholder="A party, or any vCon's uuid" />
            <Button icon={Search} label="Search" />
          </div>
          <Segments label="Show" options={KINDS} value={only} onChange={(kind) => setQuery({ ...query, only: kind })} />
        </Form>
      </search>
      <UnreadableNotice count={vcons.unreadable} />
      <div class="rows">
        <Paged from={vcons} empty={empty}>
          <ul aria-label="Held and deleted vCons">
            {vcons.rows.map((vcon) => (
              <Row key={vcon.uuid} vcon={vcon} current={vcon.uuid === id} />
            ))}
          </ul>
        </Paged>
      </div>
    </>
  );
  return (
    <Split view="legal" open={id} list={list}>
      {id ? (
        <Case uuid={id} onChange={vcons.reload} />
      ) : (
        <Empty icon={Gavel} title="Holds, deletions and old versions">
          A deleted or replaced version is kept until its retention period ends. A hold keeps it for longer.
        </Empty>
      )}
    </Split>
  );
}

function Row({ vcon, current }: { vcon: LegalVcon; current: boolean }) {
  const { uuid, held, state, holds, next_purge_at, purge_at, stored_at } = vcon;
  const from = next_purge_at === purge_at ? '' : 'from ';
  const purge = next_purge_at ? `To be purged ${from}${formatDay(next_purge_at)}` : 'Never to be purged';
  return (
    <ListRow
      href={linkTo('legal', uuid)}
      current={current}
      icon={held ? Gavel : Trash2}
      title={held ? (state === 'deleted' ? 'Held, deleted' : 'Held') : 'Deleted'}
      aside={`Stored ${formatDay(stored_at)}`}
    >
      <span>{held ? holds.map(({ reason }) => reason ?? 'No reason given').join(' · ') : purge}</span>
      <code>{uuid.slice(0, 8)}</code>
    </ListRow>
  );
}
