import type { Activity } from '@strongroom/vcon-store';
import { useState } from 'preact/hooks';
import { counted, DAY_MS, formatDay, formatDayOfYear, formatHour, formatMinute, formatNumber } from '../format.ts';
import { KINDS, type Kind, kindOf } from './kinds.ts';

type Bucket = Activity['buckets'][number];

function tally(buckets: Bucket[]) {
  const counts: Record<Kind, number> = { Changes: 0, Reads: 0, Reveals: 0, Other: 0, Refusals: 0 };
  for (const { actions, refused } of buckets) {
    counts.Refusals += refused;
    for (const [action, count] of Object.entries(actions)) counts[kindOf(action)] += count;
  }
  return { counts, total: KINDS.reduce((sum, kind) => sum + counts[kind], 0) };
}

/** A round number at or above the highest bar, whose half is whole. */
function ceilingOf(highest: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(highest, 1)));
  return Math.ceil(Math.max(highest, 1) / (2 * unit)) * 2 * unit;
}

const TICKS = 5;

/** Stacked bars over time. The legend counts the whole period, or the bar that the pointer or arrow keys are on. */
export function Chart({ activity: { buckets, step } }: { activity: Activity }) {
  const [position, setPosition] = useState<number>();
  const bars = buckets.map((bucket) => ({ at: bucket.at, ...tally([bucket]) }));
  const ceiling = ceilingOf(Math.max(...bars.map(({ total }) => total)));
  const chosen = bars[position ?? -1];
  const { counts, total } = chosen ?? tally(buckets);

  const days = (step * 1000 * bars.length) / DAY_MS;
  const formatTick = days > 300 ? formatDay : days > 3 ? formatDayOfYear : formatHour;
  const until = chosen && Date.parse(chosen.at) + step * 1000;
  const caption = counted(total, 'event') + (until ? `, ${formatMinute(chosen.at)} to ${formatMinute(until)}` : '');
  const ticks = bars.filter((_, index) => index % Math.ceil(bars.length / TICKS) === 0);

  function move(event: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) setPosition(Math.min(Math.max((position ?? bars.length) + by, 0), bars.length - 1));
  }

  return (
    <figure class="chart">
      <figcaption>
        <strong>{caption}</strong>
        <ul class="row">
          {KINDS.map((kind) => (
            <li key={kind} data-kind={kind}>
              {kind} <b>{formatNumber(counts[kind])}</b>
            </li>
          ))}
        </ul>
      </figcaption>
      <div class="scale" aria-hidden>
        <span>{formatNumber(ceiling)}</span>
        <span>{formatNumber(ceiling / 2)}</span>
        <span>0</span>
      </div>
      <div
        class="bars"
        role="slider"
        tabIndex={0}
        aria-label="Time"
        aria-valuemin={0}
        aria-valuemax={bars.length}
        aria-valuenow={position ?? bars.length}
        aria-valuetext={caption}
        onKeyDown={move}
        onBlur={() => setPosition(undefined)}
        onPointerLeave={() => setPosition(undefined)}
      >
        {bars.map((bar, index) => (
          <div key={bar.at} class={bar === chosen ? 'chosen' : undefined} onPointerEnter={() => setPosition(index)}>
            {KINDS.filter((kind) => bar.counts[kind] > 0).map((kind) => (
              <i key={kind} data-kind={kind} style={{ height: `${(100 * bar.counts[kind]) / ceiling}%` }} />
            ))}
          </div>
        ))}
      </div>
      <div class="ticks" aria-hidden>
        {ticks.map((bar) => (
          <span key={bar.at} style={{ left: `${(100 * bars.indexOf(bar)) / bars.length}%` }}>
            {formatTick(bar.at)}
          </span>
        ))}
      </div>
    </figure>
  );
}
