// biome-ignore-all lint/suspicious/noArrayIndexKey: a vCon's own lists are known by position, and never reordered.
import type { MaskedView } from '@strongroom/vcon';
import { counted } from '../format.ts';
import { Badge, Identifier } from '../ui/layout.tsx';
import { Avatar } from './avatar.tsx';
import { PartCard, Redacted } from './reveal.tsx';
import type { Reveals } from './use-reveals.ts';

export function Parties({ masked, reveals }: { masked: MaskedView; reveals: Reveals }) {
  const shown = reveals.shown.parties?.parties;
  const people =
    shown?.map(({ name, role, tel, addresses }) => ({ name, role, details: [tel, ...addresses] })) ??
    masked.parties.map((line) => ({ name: null, role: null, details: line.replace(/^Party \d+: /, '').split('; ') }));
  return (
    <PartCard title="Parties" part="parties" reveals={reveals}>
      {people.length === 0 && <p class="muted">It lists no parties.</p>}
      <ul class="parties">
        {people.map(({ name, role, details }, number) => (
          <li key={number}>
            <Avatar number={number} name={name} />
            <div>
              <strong>{name ?? `Party ${number + 1}`}</strong> {role && <Badge>{role}</Badge>}
              <small>{details.filter(Boolean).join(' · ')}</small>
            </div>
          </li>
        ))}
      </ul>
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
