export type TenantKey = string | null;

interface Waiter {
  amount: number;
  grant(): void;
}

interface Account {
  held: number;
  waiters: Set<Waiter>;
}

/**
 * A weighted semaphore that tenants share. Each may hold up to half of what the others leave free, so some is always
 * left for a newcomer (the dynamic threshold of shared switch buffers). A tenant that holds nothing is let in while
 * anything is free, so that no large request starves; the total can therefore reach one and a half times the capacity.
 */
export class FairSemaphore {
  held = 0;
  waiting = 0;
  readonly #capacity: number;
  /** In round-robin order: a tenant that is served moves to the end. */
  readonly #accounts = new Map<TenantKey, Account>();

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /**
   * Resolves to the function that gives the amount back. A tenant's waiters are served in order, and one that asks for
   * more than half the capacity is counted as half. An abort ends the wait with the signal's reason.
   */
  acquire(tenant: TenantKey, wanted: number, signal?: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const account = this.#accounts.get(tenant) ?? { held: 0, waiters: new Set() };
      const amount = Math.min(wanted, Math.ceil(this.#capacity / 2));
      let released = false;
      const release = () => {
        if (released) return;
        released = true;
        account.held -= amount;
        this.held -= amount;
        this.#serve();
      };
      const stopWaiting = () => {
        signal?.removeEventListener('abort', abort);
        account.waiters.delete(waiter);
        this.waiting -= 1;
      };
      const abort = () => {
        stopWaiting();
        reject(signal?.reason);
        this.#serve();
      };
      const waiter: Waiter = {
        amount,
        grant: () => {
          stopWaiting();
          account.held += amount;
          this.held += amount;
          resolve(release);
        },
      };
      signal?.addEventListener('abort', abort);
      account.waiters.add(waiter);
      this.waiting += 1;
      this.#accounts.set(tenant, account);
      this.#serve();
    });
  }

  #serve(): void {
    // A Map's iteration also visits entries that are added meanwhile, so a tenant that was served gets another turn.
    for (const [tenant, account] of this.#accounts) {
      const [next] = account.waiters;
      if (next && this.#fits(account, next.amount)) {
        next.grant();
        this.#accounts.delete(tenant);
        this.#accounts.set(tenant, account);
      } else if (!next && account.held === 0) {
        this.#accounts.delete(tenant);
      }
    }
  }

  #fits({ held }: Account, amount: number): boolean {
    const free = this.#capacity - this.held;
    return held === 0 ? free > 0 : held + amount <= (free + held) / 2;
  }
}
