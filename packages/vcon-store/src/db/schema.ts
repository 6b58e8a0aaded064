import type { Dialect } from './driver.ts';

/** The first migration. Times are microseconds, and `tenant` is a tenant's number. */
export const coreSchema = ({ name, text, bytes, clustered }: Dialect) => `
  -- The root key, sealed under each master key that is valid: one, or two during a rotation.
  CREATE TABLE masters (
    id ${text} PRIMARY KEY,
    sealed ${bytes} NOT NULL
  ) ${clustered};

  -- Locking a tenant's row orders all work on that tenant, and so its audit log.
  CREATE TABLE tenants (
    tenant BIGINT PRIMARY KEY,
    id ${text} NOT NULL,
    state ${text} NOT NULL,
    revision BIGINT NOT NULL,
    log_seq BIGINT NOT NULL,
    log_state ${bytes} NOT NULL,
    open_minute BIGINT NOT NULL,
    open_from BIGINT NOT NULL,
    wraps BIGINT NOT NULL,
    erasures BIGINT NOT NULL,
    first_erasure_at BIGINT
  ) ${clustered};

  -- A tenant's name, settings and keys, sealed under the root key.
  CREATE TABLE profiles (
    tenant BIGINT PRIMARY KEY,
    sealed ${bytes} NOT NULL
  );

  CREATE TABLE api_keys (
    id ${text} PRIMARY KEY,
    tenant BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    hash ${bytes} NOT NULL,
    scopes ${text} NOT NULL,
    label ${bytes} NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT,
    revoked_at BIGINT,
    last_used_at BIGINT
  );
  CREATE INDEX api_keys_by_tenant ON api_keys (tenant, seq);

  CREATE TABLE audit (
    tenant BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    kind BIGINT NOT NULL,
    at BIGINT NOT NULL,
    actor ${text} NOT NULL,
    action ${text} NOT NULL,
    target ${text},
    version ${text},
    status BIGINT,
    count BIGINT NOT NULL,
    mark ${bytes} NOT NULL,
    count_mark ${bytes},
    PRIMARY KEY (tenant, seq)
  ) ${clustered};
  CREATE INDEX audit_counted ON audit (tenant, at, actor) WHERE kind = 1;

  -- seq names the latest kept version. A purged vCon keeps its row, as a tombstone.
  CREATE TABLE vcons (
    tenant BIGINT NOT NULL,
    uuid ${text} NOT NULL,
    state ${text} NOT NULL,
    seq BIGINT NOT NULL,
    first_stored_at BIGINT NOT NULL,
    held BIGINT NOT NULL,
    hold_reason ${bytes},
    PRIMARY KEY (tenant, uuid)
  ) ${clustered};
  CREATE INDEX vcons_live ON vcons (tenant, first_stored_at, uuid) WHERE state = 'live';
  CREATE INDEX vcons_legal ON vcons (tenant, first_stored_at, uuid) WHERE (state = 'deleted' OR held = 1);

  -- A version is keyed by the seq of the audit record that stored it.
  CREATE TABLE versions (
    tenant BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    uuid ${text} NOT NULL,
    id ${text} NOT NULL,
    stored_at BIGINT NOT NULL,
    hidden_at BIGINT,
    form ${text} NOT NULL,
    size BIGINT NOT NULL,
    inflated_size BIGINT,
    place ${text} NOT NULL,
    extents ${bytes},
    body ${bytes},
    PRIMARY KEY (tenant, seq)
  );
  CREATE INDEX versions_hidden ON versions (tenant, uuid) WHERE hidden_at IS NOT NULL;
  CREATE INDEX versions_expiring ON versions (tenant, stored_at, seq) WHERE hidden_at IS NOT NULL;

  -- Rows are appended, then only overwritten at the same length. SQLite never moves such a row, so it leaves no copy.
  CREATE TABLE data_keys (
    tenant BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    wrapped ${bytes} NOT NULL,
    PRIMARY KEY (tenant, seq)
  );

  CREATE TABLE chunks (
    tenant BIGINT NOT NULL,
    version ${text} NOT NULL,
    chunk BIGINT NOT NULL,
    sealed ${bytes} NOT NULL,
    PRIMARY KEY (tenant, version, chunk)
  );

  -- Bodies outside a row that no version owns: being uploaded since a time, or, without one, waiting to be removed.
  CREATE TABLE loose_objects (
    tenant BIGINT NOT NULL,
    version ${text} NOT NULL,
    place ${text} NOT NULL,
    since BIGINT,
    PRIMARY KEY (tenant, version, place)
  ) ${clustered};

  CREATE TABLE bucket_claim (
    only_row BIGINT PRIMARY KEY,
    id ${text} NOT NULL
  );

  CREATE TABLE leases (
    name ${text} PRIMARY KEY,
    holder ${text} NOT NULL,
    expires_at BIGINT NOT NULL
  ) ${clustered};
  ${name === 'postgres' ? POSTGRES_STORAGE : ''}`;

// Ciphertext does not compress, and a small body reads faster from its row than from a TOAST table.
const POSTGRES_STORAGE = `
  ALTER TABLE versions ALTER body SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);
  ALTER TABLE chunks ALTER sealed SET STORAGE EXTERNAL;`;

/** The third migration. A hold that was a flag on its vCon takes its author and time from the audit log. */
export const safeguardsSchema = ({ text, bytes, clustered }: Dialect) => `
  -- A JSON object, for the few records that have more to say than their columns do.
  ALTER TABLE audit ADD detail ${text};

  -- The clock at the tenant's last sweep, and the earliest that it has read since.
  ALTER TABLE tenants ADD swept_at BIGINT NOT NULL DEFAULT 0;
  ALTER TABLE tenants ADD earliest_at BIGINT NOT NULL DEFAULT 0;
  UPDATE tenants SET swept_at = open_minute, earliest_at = open_minute;

  -- vcons.held is 1 while any of a vCon's holds is not released. seq is that of the record that placed it.
  CREATE TABLE holds (
    tenant BIGINT NOT NULL,
    uuid ${text} NOT NULL,
    id ${text} NOT NULL,
    seq BIGINT NOT NULL,
    author ${text} NOT NULL,
    placed_at BIGINT NOT NULL,
    reason ${bytes},
    released_at BIGINT,
    PRIMARY KEY (tenant, uuid, id)
  );
  INSERT INTO holds
    SELECT c.tenant, c.uuid, substr(replace(c.uuid, '-', ''), 17), coalesce(a.seq, 0), coalesce(a.actor, ''),
      coalesce(a.at, c.first_stored_at), c.hold_reason, NULL
    FROM vcons c
    LEFT JOIN (
      SELECT tenant, target, max(seq) AS seq FROM audit WHERE action = 'hold' AND status = 204 GROUP BY tenant, target
    ) AS placed ON placed.tenant = c.tenant AND placed.target = c.uuid
    LEFT JOIN audit a ON a.tenant = c.tenant AND a.seq = placed.seq
    WHERE c.held = 1;
  ALTER TABLE vcons DROP COLUMN hold_reason;

  -- Holds, releases, revocations, purges and removals, sealed. Servers copy these rows to a file apart from the data.
  CREATE TABLE journal (
    log BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    id ${text} NOT NULL,
    tenant BIGINT NOT NULL,
    sealed ${bytes} NOT NULL,
    PRIMARY KEY (log, seq, id)
  ) ${clustered};
  CREATE INDEX journal_by_id ON journal (id);`;

/** The fourth migration. A version whose location is `blobs` has a manifest for a body, which names the blobs it uses. */
export const blobsSchema = ({ text, bytes, clustered }: Dialect) => `
  ALTER TABLE versions RENAME COLUMN place TO location;
  ALTER TABLE loose_objects RENAME COLUMN place TO location;

  -- Each part is one object, named <blob>-<part>, in the chunks table or in the bucket.
  CREATE TABLE blob_parts (
    tenant BIGINT NOT NULL,
    blob ${text} NOT NULL,
    part BIGINT NOT NULL,
    location ${text} NOT NULL,
    extents ${bytes} NOT NULL,
    PRIMARY KEY (tenant, blob, part)
  ) ${clustered};

  -- Which version uses which blob, so that a purge knows what to remove without opening a manifest.
  CREATE TABLE blob_refs (
    tenant BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    blob ${text} NOT NULL,
    PRIMARY KEY (tenant, seq, blob)
  ) ${clustered};
  CREATE INDEX blob_refs_by_blob ON blob_refs (tenant, blob, seq);

  -- These find a vCon's recent versions, and those that may have given bytes, without reading all of them.
  ALTER TABLE versions ADD fingerprint BIGINT NOT NULL DEFAULT -1;
  DROP INDEX versions_hidden;
  CREATE INDEX versions_hidden ON versions (tenant, uuid, seq) WHERE hidden_at IS NOT NULL;
  CREATE INDEX versions_by_bytes ON versions (tenant, uuid, size, fingerprint) WHERE hidden_at IS NOT NULL;`;
