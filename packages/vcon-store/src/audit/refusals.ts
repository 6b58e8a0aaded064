import { floorTo, MINUTE, type Micros } from '../time.ts';

const RECORDS_PER_MINUTE = 100;

/** Records are permanent and refusals cost a client nothing, so above a rate limit they are only counted. */
export class RefusalLimiter {
  #minute: Micros = 0;
  readonly #recorded = new Map<string, number>();

  /** Whether this refusal still gets a record of its own. */
  admit({ tenant, actor, now }: { tenant: string; actor: string; now: () => Micros }): boolean {
    const minute = floorTo(MINUTE, now());
    if (minute !== this.#minute) this.#recorded.clear();
    this.#minute = minute;
    const recorded = (this.#recorded.get(tenant + actor) ?? 0) + 1;
    this.#recorded.set(tenant + actor, recorded);
    return recorded <= RECORDS_PER_MINUTE;
  }
}
