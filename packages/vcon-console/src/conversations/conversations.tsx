import type { MaskedHit } from '@strongroom/vcon-store';
import { EyeOff, MessagesSquare, SearchX, Trash2 } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import type { Query } from '../api/client.ts';
import { waitingIn } from '../legal/waiting.ts';
import { navigate } from '../state/route.ts';
import { useSession } from '../state/session.ts';
import { byCursor, usePages } from '../state/use-pages.ts';
import { ConfirmButton } from '../ui/dialog.tsx';
import { Field } from '../ui/form.tsx';
import { PageHeader, Split } from '../ui/layout.tsx';
import { Empty, Paged } from '../ui/states.tsx';
import { ConversationRow } from './conversation-row.tsx';
import { NotSearched } from './not-searched.tsx';
import { DeletionWarning, OpenConversation } from './open-conversation.tsx';
import { SearchForm } from './search-form.tsx';
import { StoreFiles } from './store-files.tsx';

export function Conversations({ id }: { id: string | undefined }) {
  return useSession().can('read') ? <Browser open={id} /> : <WithoutReading />;
}

function Browser({ open }: { open: string | undefined }) {
  const { can } = useSession();
  const [criteria, setCriteria] = useState<Query>({});
  const query = useMemo(() => ({ ...criteria, limit: 25 }), [criteria]);
  const hits = usePages('POST', '/search/masked', query, byCursor<MaskedHit>);

  function close() {
    hits.drop(({ uuid }) => uuid === open);
    navigate('conversations');
  }

  const empty = Object.values(criteria).some(Boolean) ? (
    <Empty icon={SearchX} title="Nothing matches">
      Every word must be there. Try fewer words, or wider dates.
    </Empty>
  ) : (
    <Empty icon={MessagesSquare} title="No conversations yet">
      {can('write') ? 'Drop vCon files on this page to store them.' : 'They appear here as they are stored.'}
    </Empty>
  );
  const list = (
    <>
      <PageHeader title="Conversations" actions={can('write') && <StoreFiles onStored={hits.reload} />} />
      <SearchForm onSearch={setCriteria} />
      <NotSearched counts={hits.unsearched} />
      <div class="rows">
        <Paged from={hits} empty={empty}>
          <ul aria-label="Conversations">
            {hits.rows.map((hit) => (
              <ConversationRow key={hit.uuid} hit={hit} current={hit.uuid === open} />
            ))}
          </ul>
        </Paged>
      </div>
    </>
  );
  return (
    <Split view="conversations" open={open} list={list}>
      {open ? (
        <OpenConversation uuid={open} onDeleted={close} />
      ) : (
        <Empty icon={EyeOff} title="Conversations open masked">
          Names and words stay on the server until you reveal them, and each reveal goes into the audit log.
        </Empty>
      )}
    </Split>
  );
}

function WithoutReading() {
  const { api, can, announce } = useSession();
  async function remove(uuid = '') {
    announce(`Deleted.${waitingIn(await api.send('DELETE', `/vcons/${uuid}`))}`);
  }
  const actions = (
    <>
      {can('write') && <StoreFiles />}
      {can('delete') && (
        <ConfirmButton
          button={{ text: 'Delete by uuid', icon: Trash2 }}
          title="Delete a conversation?"
          confirm="Delete"
          destructive
          onConfirm={({ uuid }) => remove(uuid)}
        >
          <DeletionWarning />
          <Field label="uuid" name="uuid" required pattern="\s*[\da-fA-F\-]{36}\s*" />
        </ConfirmButton>
      )}
    </>
  );
  return (
    <div class="page">
      <PageHeader title="Conversations" actions={actions} />
      <Empty icon={EyeOff} title="This key cannot read conversations">
        {can('write') && 'It can store them: drop vCon files on this page. '}
        Searching and opening them needs the read scope.
      </Empty>
    </div>
  );
}
