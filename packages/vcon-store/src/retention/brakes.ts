import type { TenantTransaction } from '../commit/tenant-transaction.ts';
import { DAY, formatTime, type Micros } from '../time.ts';
import { type Brake, CLOCK_TOLERANCE, periodOf, WAIT } from './schedule.ts';

/** The tenant's brakes with one more, less those that it covers. A command whose own clock is behind must not start a wait that is already over. */
export function withBrake(tenantTx: TenantTransaction, cause: Brake['cause'], period: string | null): Brake[] {
  const until = Math.max(tenantTx.now(), tenantTx.row.swept_at) + WAIT;
  const others = (tenantTx.tenant.profile.brakes ?? []).filter((brake) => brake.period !== period || brake.delay > 0);
  return [...others, { cause, throughSeq: tenantTx.row.log_seq, until, period, delay: 0 }];
}

/** Of a shorter gap a day counts, so that waits end even on a server that is mostly off. */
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
): { now: Micros; jump: ClockJump | undefined } {
  const { row } = tenantTx;
  const { profile } = tenantTx.tenant;
  const now = tenantTx.now();
  const tolerance = interval + CLOCK_TOLERANCE;
  const lastSweep = row.swept_at || now;
  const earliest = row.earliest_at || now;
  const moved = now - lastSweep;
  const wentBack = moved < -CLOCK_TOLERANCE;
  const wentForward = now - earliest > tolerance;

  // Time that was skipped does not count toward a wait, and going back starts every wait again.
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
  return { now, jump };
}
