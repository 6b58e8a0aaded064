import { openTenants } from '../admin/tenants.ts';
import { verifyLog } from '../audit/verify.ts';
import type { Context } from '../context.ts';
import { SERVER } from '../ids.ts';
import { check, UNFINISHED_ROTATION } from '../maintenance/check.ts';
import type { LongJob } from '../maintenance/pace.ts';

/** Why a restore would refuse this copy of a store. It opens every version and walks every log. */
export async function findProblems(context: Context, { signal, onProgress }: LongJob): Promise<string[]> {
  const { driver, keyring } = context;
  const problems = (await check(context, { signal, onProgress })).tenants
    // An unfinished rotation is no damage, and can be finished after the restore.
    .flatMap((report) =>
      report.problems
        .filter((problem) => problem !== UNFINISHED_ROTATION)
        .map((problem) => `Tenant ${report.tenant}: ${problem}`),
    );
  for (const tenant of [await keyring.find(driver, SERVER), ...(await openTenants(driver, keyring))]) {
    const { fault } = await verifyLog(driver, tenant, { signal });
    if (fault) problems.push(`${tenant.id === SERVER ? 'The admin log' : `The log of ${tenant.id}`}: ${fault.detail}`);
  }
  return problems;
}
