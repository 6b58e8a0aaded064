import { storeCommand, wholeNumber } from './command.ts';

// These reach further than their routes and tools: past legal holds, to operators' keys and into any tenant's log.

const removeTenant = storeCommand<{ id: string; force?: boolean; overrideHolds?: boolean }>({
  usage: 'tenant remove <id>',
  summary: 'Removes a tenant, destroying its keys, vCons and audit log.',
  options: {
    '--force': 'even though it keeps vCons',
    '--override-holds': 'with --force, even though some are under a legal hold',
  },
  misuse: ({ force, overrideHolds }) => overrideHolds && !force && '--override-holds needs --force',
  run: ({ id, force, overrideHolds }, { admin }) => admin.removeTenant(id, { force, overrideHolds }),
});

interface KeyOptions {
  label: string;
  tenant?: string;
  scope?: string[];
  operator?: boolean;
  expiresDays?: string;
  /** False after `--no-expiry`. */
  expiry: boolean;
}

const createKey = storeCommand<KeyOptions>({
  usage: 'key create',
  summary: "Makes a tenant's or an operator's key, and prints its token this once.",
  options: {
    '--tenant <id>': 'the tenant that the key acts in',
    '--scope <scope...>': 'write, read, delete, legal, audit or tenant_admin; repeat it for more',
    '--operator': 'a key that manages tenants and keys, and reaches no vCon',
    '--label <label>': 'who or what the key is for',
    '--expires-days <days>': '1 to 365; without it the key lasts until it is revoked',
    '--no-expiry': 'insist that the key never expires',
  },
  required: ['--label'],
  createsStore: ({ operator }) => operator,
  misuse({ tenant, scope, operator, expiresDays, expiry }) {
    if (operator ? tenant !== undefined || scope : tenant === undefined || !scope) {
      return 'give either --tenant with --scope, or --operator';
    }
    return expiresDays !== undefined && !expiry && 'give --expires-days or --no-expiry, not both';
  },
  run({ label, tenant, scope = [], expiresDays, expiry }, { admin }) {
    const request = { label, expiresInDays: wholeNumber('--expires-days', expiresDays), noExpiry: !expiry };
    if (tenant === undefined) return admin.createOperatorKey(request);
    return admin.createKey(tenant, { ...request, scopes: scope });
  },
});

const listKeys = storeCommand<{ tenant?: string }>({
  usage: 'key list',
  summary: "Lists every key, the operators' too, oldest first.",
  options: { '--tenant <id>': "only this tenant's keys" },
  run: ({ tenant }, { admin }) => admin.listKeys(tenant),
});

/** How a command is told which audit log to work on. */
export const oneLog = {
  options: { '--admin': 'the admin log', '--tenant <id>': "a tenant's log" },
  misuse: ({ admin = false, tenant }: { admin?: boolean; tenant?: string }) =>
    admin === (tenant !== undefined) && 'give either --admin or --tenant',
};

const exportAudit = storeCommand<{ admin?: boolean; tenant?: string; since?: string }>({
  usage: 'audit export',
  summary: 'Prints an audit log, one record a line.',
  options: { ...oneLog.options, '--since <seq>': 'only the records after this one' },
  misuse: oneLog.misuse,
  run: ({ tenant, since }, { services, principal }) =>
    services.store.log(tenant ?? null, principal.id).export({ after: wholeNumber('--since', since) }),
});

const migrate = storeCommand({
  usage: 'migrate',
  summary: "Brings the database's schema up to date, as any other command also does.",
  run(_, { services }) {
    const { from, to } = services.store.migration;
    const migrated = from !== to;
    return { from, message: migrated ? `Migrated to schema ${to}.` : `Already at schema ${to}.`, migrated, to };
  },
});

export const adminCommands = [removeTenant, createKey, listKeys, exportAudit, migrate];
