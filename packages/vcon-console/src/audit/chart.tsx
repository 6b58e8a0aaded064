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

/** A round number at or above the highest bar, and even, so that the middle gridline is a whole number. */
function ceilingOf(highest: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(highest / 2, 1)));
  return Math.ceil(Math.max(highest, 1) / (2 * unit)) * 2 * unit;
}

/** Lengths of time between ticks, in seconds, which start on round times. */
const TICK_STEPS = [60, 300, 900, 3600, 10_800, 21_600, 43_200, 86_400];
const MAX_TICKS = 8;

function ticksOf({ buckets, step }: Activity): Bucket[] {
  const least = (step * buckets.length) / MAX_TICKS;
  const unit = Math.max(step, 86_400);
  const apart = TICK_STEPS.find((length) => length >= least) ?? Math.ceil(least / unit) * unit;
  // A label on one of the last bars would be cut off.
  const labelled = buckets.slice(0, Math.ceil(buckets.length * 0.9));
  return labelled.filter(({ at }) => (Date.parse(at) / 1000) % apart === 0);
}

/** Stacked bars over time. The legend counts the whole period, or the bar that the pointer or arrow keys are on. */
export function Chart({ activity }: { activity: Activity }) {
  const { buckets, step } = activity;
  const [position, setPosition] = useState<number>();
  const bars = buckets.map((bucket) => ({ at: bucket.at, ...tally([bucket]) }));
  const ceiling = ceilingOf(Math.max(...bars.map(({ total }) => total)));
  const chosen = bars[position ?? -1];
  const { counts, total } = chosen ?? tally(buckets);

  const days = (step * 1000 * bars.length) / DAY_MS;
  const formatTick = days > 300 ? formatDay : days > 4 ? formatDayOfYear : formatHour;
  const until = chosen && Date.parse(chosen.at) + step * 1000;
  const caption = counted(total, 'event') + (until ? `, ${formatMinute(chosen.at)} to ${formatMinute(until)}` : '');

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
        {ticksOf(activity).map((bar) => (
          <span key={bar.at} style={{ left: `${(100 * buckets.indexOf(bar)) / bars.length}%` }}>
            {formatTick(bar.at)}
          </span>
        ))}
      </div>
    </figure>
  );
}
