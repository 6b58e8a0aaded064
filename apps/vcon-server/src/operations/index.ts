import { activityOperations } from './activity.ts';
import { append } from './append.ts';
import { auditOperations } from './audit.ts';
import { holdOperations } from './holds.ts';
import { ingest } from './ingest.ts';
import { keyOperations } from './keys.ts';
import { legalOperations } from './legal.ts';
import { legalList } from './legal-list.ts';
import type { Operation } from './operation.ts';
import { retentionOperations } from './retention.ts';
import { revealOperations } from './reveal.ts';
import { searchOperations } from './search.ts';
import { statusOperations } from './status.ts';
import { tenantOperations } from './tenants.ts';
import { transcript } from './transcript.ts';
import { vconOperations } from './vcons.ts';
import { verifyOperations } from './verify.ts';

/** Paths are tried in this order, so the busiest come first, and a fixed path before a pattern that would match it. */
export const operations: readonly Operation[] = [
  ...vconOperations,
  ingest,
  transcript,
  append,
  ...searchOperations,
  legalList,
  ...legalOperations,
  ...holdOperations,
  ...auditOperations,
  ...verifyOperations,
  ...revealOperations,
  ...activityOperations,
  ...tenantOperations,
  ...retentionOperations,
  ...keyOperations,
  ...statusOperations,
];
