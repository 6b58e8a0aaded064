import type { AuditEvent, CallInfo, ServerOptions } from '../define/options.ts';
import { Refusal } from './errors.ts';
import { Capacity, RateLimiter } from './limiter.ts';
import { AnswersNeeded, type RequestCall } from './request-call.ts';

/** What every request that runs the host's code passes through: a span, the limits, middleware and the audit hook. */
export class Gate<Context> {
  readonly capacity: Capacity;
  readonly #options: ServerOptions<Context>;
  readonly #rate: RateLimiter | undefined;
  readonly #tracing: Promise<typeof import('./tracing.ts')> | undefined;

  constructor(options: ServerOptions<Context>) {
    const { callsPerSecond, concurrent = Infinity, now = () => performance.now() } = options.limits ?? {};
    this.capacity = new Capacity(concurrent);
    this.#options = options;
    this.#rate = callsPerSecond === undefined ? undefined : new RateLimiter(callsPerSecond, now);
    this.#tracing = options.openTelemetry ? import('./tracing.ts') : undefined;
  }

  callerId(context: Context): string {
    return this.#options.caller?.(context).id ?? '';
  }

  /** Runs `work` within the limits, and records its outcome. `work` may complete `info` as it learns more. */
  pass<Result>(info: CallInfo, context: Context, call: RequestCall, work: () => Promise<Result>): Promise<Result> {
    const audited = () => this.#audited(info, context, work);
    return this.#tracing?.then(({ inSpan }) => inSpan(info, call.meta, audited)) ?? audited();
  }

  /** The whole gate, for a request that has no checks of its own to make before the middleware. */
  run<Result>(info: CallInfo, context: Context, call: RequestCall, work: () => Promise<Result>): Promise<Result> {
    return this.pass(info, context, call, () => this.throughMiddleware(info, context, work));
  }

  /**
   * Runs `work` inside the host's middleware. A pause for a question reaches them as a rejection, so that none commits
   * or bills an unfinished call. The question goes out whatever they then return or throw.
   */
  async throughMiddleware<Result>(info: CallInfo, context: Context, work: () => Promise<Result>): Promise<Result> {
    const { middleware } = this.#options;
    if (!middleware) return work();
    let pause: AnswersNeeded | undefined;
    const innermost = () =>
      work().catch((error: unknown) => {
        if (error instanceof AnswersNeeded) pause = error;
        throw error;
      });
    const outermost = middleware.reduceRight((next, wrap) => async () => wrap(info, context, next), innermost);
    const result = await outermost().catch((error: unknown) => Promise.reject(pause ?? error));
    if (pause) throw pause;
    if (result === undefined) throw new Error('A middleware must return what next() resolves to.');
    return result;
  }

  async #audited<Result>(info: CallInfo, context: Context, work: () => Promise<Result>): Promise<Result> {
    const started = performance.now();
    const record = async (outcome?: Pick<AuditEvent, 'refusal' | 'error'>) => {
      try {
        await this.#options.audit?.({ ...info, durationMs: performance.now() - started, ...outcome }, context);
      } catch (cause) {
        throw new Refusal('audit-failed', 'The call could not be recorded in the audit log.', { cause });
      }
    };

    let result: Result;
    try {
      this.#rate?.admit(this.callerId(context));
      result = await this.capacity.hold(work);
    } catch (error) {
      await record(error instanceof Refusal ? { refusal: error } : { error });
      throw error;
    }
    await record();
    return result;
  }
}
