import { type CheckOptions, VconError } from '@strongroom/vcon';
import type { Context } from '../context.ts';
import type { SentVcon } from './schemas.ts';

/** Gzip of ordinary text inflates by less than this. */
const USUAL_INFLATION = 16;

/** Checks a vCon under this server's limits. One that inflates unusually far, in any layer, waits its turn to do so. */
export async function checkSent<Checked>(
  { bytes, declaredGzip }: SentVcon,
  { services, claim }: Context,
  checkWith: (options: CheckOptions) => Promise<Checked>,
): Promise<Checked> {
  const { limits, supported_critical: supportedCritical } = services.config;
  const check = (maxInflatedBytes: number) => checkWith({ maxInflatedBytes, supportedCritical, declaredGzip });
  const usual = Math.max(bytes.length * USUAL_INFLATION, 2 ** 20);
  if (usual < limits.inflated) {
    try {
      return await check(usual);
    } catch (error) {
      if (!(error instanceof VconError && error.code === 'too-large')) throw error;
    }
    await claim?.open(limits.inflated);
  }
  return check(limits.inflated);
}
