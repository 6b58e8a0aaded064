// Actions are stored in the audit chain and documented, so none can be renamed.

type ReadAction =
  'read' | 'read_masked' | `reveal_${'subject' | 'parties' | 'analysis' | 'dialog' | 'links' | 'all' | 'audio'}`;

/** What adding a version may be recorded as. */
export type WriteAction = 'create' | 'replace' | 'ingest' | 'append' | 'carry_over';

type VconAction =
  | 'transcript'
  | 'export'
  | 'list'
  | 'search'
  | 'search_hit'
  | 'search_masked'
  | 'delete'
  | 'restore'
  | 'hold'
  | 'release'
  | 'purge'
  | `legal_${'list' | 'holds' | 'versions'}`;

type AdminAction =
  | `tenant_${'create' | 'list' | 'metadata' | 'retention' | 'search' | 'remove'}`
  | `key_${'create' | 'list' | 'revoke' | 'info'}`
  | `audit_${'read' | 'verify'}`
  | 'metadata'
  | 'retention'
  | `retention_${'read' | 'default'}`
  | `purge_${'list' | 'now'}`
  | `rekey_${'tenant' | 'master'}`
  | 'backup'
  | 'backup_restore'
  | 'bucket_claim'
  | 'store_adopt'
  | 'clock_jump';

/** Requests that touch no stored data. */
type ServerAction =
  'auth_failed' | 'wrong_listener' | 'listener_full' | 'csp_report' | 'health' | 'metrics' | 'openapi' | 'mcp' | 'cli';

/** Everything that an audit record can say was done. */
export type AuditAction = ReadAction | `legal_${ReadAction}` | WriteAction | VconAction | AdminAction | ServerAction;
