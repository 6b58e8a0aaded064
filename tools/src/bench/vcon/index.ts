import type { Suite } from '../measure.ts';
import { benchRates } from './rates.ts';

export async function benchVcon(suite: Suite): Promise<void> {
  await benchRates(suite);
}
