import { auditOperations } from './audit.ts';
import { keyOperations } from './keys.ts';
import { legalOperations } from './legal.ts';
import type { Operation } from './operation.ts';
import { statusOperations } from './status.ts';
import { tenantOperations } from './tenants.ts';
import { vconOperations } from './vcons.ts';

/** Paths are tried in this order, so the busiest come first, and a fixed path before a pattern that would match it. */
export const operations: readonly Operation[] = [
  ...vconOperations,
  ...legalOperations,
  ...auditOperations,
  ...tenantOperations,
  ...keyOperations,
  ...statusOperations,
];
