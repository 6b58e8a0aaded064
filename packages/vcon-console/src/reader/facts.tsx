// biome-ignore-all lint/suspicious/noArrayIndexKey: a vCon's own lists are known by position, and never reordered.
import type { MaskedView } from '@strongroom/vcon';
import { counted } from '../format.ts';
import { Badge, Identifier } from '../ui/layout.tsx';
import { Avatar } from './avatar.tsx';
import { Notes } from './notes.tsx';
import { PartCard, Redacted } from './reveal.tsx';
import type { Reveals } from './use-reveals.ts';

const detailText = ({ field, value }: { field: string; value: string }) => `${field}: ${value}`;

export function Parties({ masked, reveals }: { masked: MaskedView; reveals: Reveals }) {
  const shown = reveals.shown.parties?.parties;
  const people =
    shown?.map(({ label, name, role, tel, addresses, details }) => ({
      label,
      name,
      role,
      details: [...[tel, ...addresses].filter((known) => known !== label), ...details.map(detailText)],
    })) ??
    masked.parties.map((line, number) => ({
      label: `Party ${number + 1}`,
      name: null,
      role: null,
      details: line.replace(/^Party \d+: /, '').split('; '),
    }));
  return (
    <PartCard title="Parties" part="parties" reveals={reveals}>
      {people.length === 0 && <p class="muted">It lists no parties.</p>}
      <ul class="parties">
        {people.map(({ label, name, role, details }, number) => (
          <li key={number}>
            <Avatar number={number} name={name} />
            <div>
              <strong>{label}</strong> {role && <Badge>{role}</Badge>}
              <small>{details.filter(Boolean).join(' · ')}</small>
            </div>
          </li>
        ))}
      </ul>
      <Notes lines={reveals.shown.parties?.details.map(detailText)} />
    </PartCard>
  );
}

export function Summary({ reveals }: { reveals: Reveals }) {
  const shown = reveals.shown.analysis;
  return (
    <PartCard title="Summary and tags" part="analysis" reveals={reveals}>
      {shown ? (
        <>
          <p class={shown.summary ? 'prose' : 'muted'}>{shown.summary ?? 'It has no summary.'}</p>
          <ul class="row" aria-label="Tags">
            {shown.tags.map((tag) => (
              <li key={tag}>
                <Badge>{tag}</Badge>
              </li>
            ))}
          </ul>
          <Notes lines={shown.notes} />
          {shown.entries.map(({ source, text }) => (
            <details key={source} class="entry">
              <summary>{source}</summary>
              <p class="prose">{text}</p>
            </details>
          ))}
        </>
      ) : (
        <Redacted lines={3} />
      )}
    </PartCard>
  );
}

export function Links({ count, reveals }: { count: number; reveals: Reveals }) {
  return (
    <PartCard title="Links" part="links" reveals={reveals}>
      <p class="muted">{counted(count, 'link')} to content outside this server. The console never follows one.</p>
      <ul class="links">
        {reveals.shown.links?.links.map(({ list, index, url }) => (
          <li key={list + index}>
            <small>{`${list}[${index}]`}</small> <Identifier what="link">{url}</Identifier>
          </li>
        ))}
      </ul>
    </PartCard>
  );
}
