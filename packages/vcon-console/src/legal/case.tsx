import type { LegalVcon, VersionInfo } from '@strongroom/vcon-store';
import { useState } from 'preact/hooks';
import { formatMinute } from '../format.ts';
import { Reader } from '../reader/reader.tsx';
import { useGet } from '../state/use-get.ts';
import { Badge, Card } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Standing } from './standing.tsx';

/** The legal view of one vCon: whether it is held or deleted, and every version that is kept. */
export function Case({ uuid, onChange }: { uuid: string; onChange(): void }) {
  const path = `/legal/vcons/${uuid}`;
  const versions = useGet<VersionInfo[]>(`${path}/versions`);
  const listed = useGet<{ vcons: LegalVcon[] }>(`/legal/vcons?uuid=${uuid}`);
  const [chosen, setChosen] = useState<string>();

  function refresh() {
    versions.reload();
    listed.reload();
    onChange();
  }

  return (
    <Loaded from={versions}>
      {(kept) => {
        const version = chosen ?? kept.at(-1)?.version;
        return (
          <div class="stack">
            <Loaded from={listed}>{({ vcons }) => <Standing path={path} vcon={vcons[0]} onChange={refresh} />}</Loaded>
            <History versions={kept} chosen={version} onChoose={setChosen} />
            <Reader path={`${path}/versions/${version}`} uuid={uuid} />
          </div>
        );
      }}
    </Loaded>
  );
}

interface HistoryProps {
  /** Oldest first. */
  versions: VersionInfo[];
  chosen: string | undefined;
  onChoose(version: string): void;
}

function History({ versions, chosen, onChoose }: HistoryProps) {
  return (
    <Card title="Versions" level={2}>
      <div class="history" role="radiogroup" aria-label="Version to read">
        {versions.toReversed().map(({ version, stored_at, hidden_at, purge_at }, age) => (
          <label key={version}>
            <input type="radio" name="version" checked={version === chosen} onChange={() => onChoose(version)} />
            <strong>{formatMinute(stored_at)} UTC</strong>
            {hidden_at ? (
              <small>{`${age === 0 ? 'deleted' : 'replaced'} ${formatMinute(hidden_at)}`}</small>
            ) : (
              <Badge tone="good">Current</Badge>
            )}
            {purge_at && <small>to be purged {formatMinute(purge_at)}</small>}
            <code>{version.slice(0, 8)}</code>
          </label>
        ))}
      </div>
    </Card>
  );
}
