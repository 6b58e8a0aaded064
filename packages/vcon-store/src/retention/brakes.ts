import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import { DAY, formatTime, type Micros } from '../time.ts';
import { dueBy, type PurgeRule } from '../vcons/purge.ts';
import { type Brake, CLOCK_TOLERANCE, periodOf, WAIT } from './schedule.ts';

/**
 * The tenant's brakes with a new one, which replaces any for the same former period. It covers the versions stored so
 * far, or with `throughSeq` later ones too.
 */
export function withBrake(
  tenantTx: TenantTransaction,
  cause: Brake['cause'],
  period: string | null,
  throughSeq = tenantTx.row.log_seq,
): Brake[] {
  // If this process's clock is behind the server's, a wait counted by it could be over already.
  const until = Math.max(tenantTx.now(), tenantTx.row.swept_at) + WAIT;
  const others = (tenantTx.tenant.profile.brakes ?? []).filter((brake) => brake.period !== period || brake.delay > 0);
  return [...others, { cause, throughSeq, until, period, delay: 0 }];
}

/** A gap between sweeps of up to this long counts as a day toward a wait, so waits end on a server that is mostly off. */
const LONGEST_DOWNTIME = 30 * DAY;

export interface ClockJump {
  from: string;
  to: string;
}

/**
 * Compares the clock with what it read at the tenant's last sweep, brakes if it jumped, and drops the brakes that have
 * run out. Nothing can tell a jump from a time when no server ran, so both are treated alike.
 */
export function observeClock(
  tenantTx: TenantTransaction,
  interval: Micros,
): { now: Micros; jump: ClockJump | undefined; isDue: PurgeRule } {
  const { row } = tenantTx;
  const { profile } = tenantTx.tenant;
  const now = tenantTx.now();
  const tolerance = interval + CLOCK_TOLERANCE;
  const lastSweep = row.swept_at || now;
  const earliest = row.earliest_at || now;
  const moved = now - lastSweep;
  const wentBack = moved < -CLOCK_TOLERANCE;
  const wentForward = now - earliest > tolerance;

  // Time that the clock skipped does not count toward a wait. If it went back, every wait starts again.
  const skipped = moved > LONGEST_DOWNTIME ? moved : Math.max(0, moved - tolerance);
  const brakes = (profile.brakes ?? [])
    .map((brake) => ({
      ...brake,
      until: wentBack ? now + WAIT : Math.min(brake.until + skipped, now + WAIT),
      delay: Math.max(0, brake.delay + (wentBack ? moved : skipped)),
    }))
    .filter(({ cause, until, delay }) => until > now && (cause !== 'clock' || delay > tolerance));
  if (wentForward) {
    const period = periodOf(profile);
    brakes.push({ cause: 'clock', throughSeq: row.log_seq, until: now + WAIT, period, delay: now - earliest });
  }

  if (wentBack) {
    const from = Math.max(lastSweep + tolerance, profile.rewind?.from ?? 0);
    tenantTx.changeProfile({ brakes, rewind: { from, to: now } });
  } else if (JSON.stringify(brakes) !== JSON.stringify(profile.brakes ?? [])) {
    tenantTx.changeProfile({ brakes });
  }

  const jumpedFrom = wentBack ? lastSweep : earliest;
  const jump = wentBack || wentForward ? { from: formatTime(jumpedFrom), to: formatTime(now) } : undefined;
  if (jump) tenantTx.record({ actor: 'sweep', action: 'clock_jump', status: 200, detail: { ...jump } });
  row.swept_at = row.earliest_at = now;

  // If another server finds the clock to be earlier while this sweep runs, it drops the brake that this one relies on.
  const rewoundTo = tenantTx.tenant.profile.rewind?.to;
  const isDue: PurgeRule = (version, latest) => latest.rewind?.to === rewoundTo && dueBy(now)(version, latest);
  return { now, jump, isDue };
}
