import { oneLog } from './admin.ts';
import { print, storeCommand } from './command.ts';
import { longJob } from './progress.ts';

// These two print what they found even when they exit with 1.

const verifyAudit = storeCommand<{ admin?: boolean; tenant?: string; checkpoint?: string }>({
  usage: 'audit verify',
  summary: 'Checks that no record of an audit log was changed, removed or moved.',
  options: { ...oneLog.options, '--checkpoint <text>': 'from an earlier verification; it also exposes a rollback' },
  misuse: oneLog.misuse,
  async run({ tenant, checkpoint }, { services, principal }) {
    const log = services.store.log(tenant ?? null, principal.id);
    const verification = await longJob('verifying', (job) => log.verify({ ...job, checkpoint }));
    await print(verification);
    if (verification.fault) throw new Error(`The log is not intact. ${verification.fault.detail}`);
  },
});

const check = storeCommand({
  usage: 'check',
  summary: 'Opens every kept version, and reports damage and overdue purges.',
  async run(_, { services: { store, config } }) {
    const purgeIntervalSeconds = config.purge_interval;
    const { tenants, summary } = await longJob('checking', (job) => store.check({ ...job, purgeIntervalSeconds }));
    await print([...tenants.map((report) => ({ ...report, packed: report.versions === null ? null : 0 })), summary]);
    if (summary.problems > 0) throw new Error(`Problems found: ${summary.problems}. Each is in its tenant's line.`);
  },
});

export const integrityCommands = [verifyAudit, check];
