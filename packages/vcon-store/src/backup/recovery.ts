import type { Context } from '../context.ts';

/** What keeps a store, its copies and its journal apart, and brings them together again after a restore. */
export class Recovery {
  readonly context: Context;

  constructor(context: Context) {
    this.context = context;
  }
}
