/** Step n takes the database from schema n to n + 1. `PRAGMA user_version` holds the schema reached. */
export const MIGRATIONS = [
  `
  -- Each DID with a summary of its latest version. Queries answer in the order of id.
  CREATE TABLE dids (
    id INTEGER PRIMARY KEY,
    suffix TEXT NOT NULL UNIQUE,
    did TEXT NOT NULL,
    type TEXT NOT NULL,
    expires_at INTEGER,
    latest INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX dids_by_expiry ON dids (expires_at) WHERE expires_at IS NOT NULL;

  -- One row for each event. The columns after "ordinal" sum up the history so far, so that resolving any version
  -- reads at most three operations however long that history is.
  CREATE TABLE versions (
    did_id INTEGER NOT NULL REFERENCES dids ON DELETE CASCADE,
    number INTEGER NOT NULL,
    opid TEXT NOT NULL,
    kind TEXT NOT NULL,
    arrived_on TEXT NOT NULL,
    time TEXT NOT NULL,
    ordinal TEXT,
    in_force_at INTEGER NOT NULL,
    confirmed INTEGER NOT NULL,
    registry TEXT NOT NULL,
    document_from INTEGER NOT NULL,
    data_from INTEGER NOT NULL,
    registration_from INTEGER NOT NULL,
    operation TEXT NOT NULL,
    UNIQUE (did_id, number)
  ) STRICT;
  CREATE INDEX versions_by_opid ON versions (opid);

  -- The DIDs named in each DID's latest data. Wallets find their notices by this.
  CREATE TABLE mentions (
    mentioned TEXT NOT NULL,
    did_id INTEGER NOT NULL REFERENCES dids ON DELETE CASCADE,
    PRIMARY KEY (mentioned, did_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX mentions_by_did ON mentions (did_id);

  CREATE TABLE pending_events (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, event TEXT NOT NULL) STRICT;

  CREATE TABLE blobs (cid TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT;

  CREATE TABLE mail (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    mailbox TEXT NOT NULL,
    received TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    message TEXT NOT NULL
  ) STRICT;
  CREATE INDEX mail_by_mailbox ON mail (mailbox, bytes);
  CREATE INDEX mail_by_age ON mail (received);

  -- Every address at which this node has served its relay. DID documents still name them after a change of port.
  CREATE TABLE relay_endpoints (url TEXT PRIMARY KEY) STRICT;
  `,
];
