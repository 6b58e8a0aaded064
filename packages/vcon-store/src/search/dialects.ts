import type { Dialect } from '../db/driver.ts';

/** How each database keeps an entry's terms, and finds the entries that have some. */
interface IndexSql {
  schema: string;
  /** Adds entries for the versions that still exist. `$2` is a JSON object from seq to terms between spaces. */
  insert: string;
  /** Whether entry `e` has every term of one of the lists `$2` to `$5`. */
  holds: string;
  /** The tenant and seq of all such entries, found through the inverted index. */
  holders: string;
}

const LISTS = ['$2', '$3', '$4', '$5'];

/** An entry goes with its version, in the commit that purges it. */
const ENTRY_OF_VERSION = 'FOREIGN KEY (tenant, seq) REFERENCES versions ON DELETE CASCADE';

const sqlite: IndexSql = {
  schema: `
    CREATE TABLE search_entries (
      id INTEGER PRIMARY KEY,
      tenant BIGINT NOT NULL,
      seq BIGINT NOT NULL,
      terms TEXT NOT NULL,
      UNIQUE (tenant, seq),
      ${ENTRY_OF_VERSION}
    );
    CREATE VIRTUAL TABLE search_terms USING fts5(
      terms, content = search_entries, content_rowid = id, tokenize = ascii, detail = none, columnsize = 0
    );
    -- How many entries were ever removed, and how many of those have left no trace in search_terms.
    CREATE TABLE search_removals (removed BIGINT NOT NULL, compacted BIGINT NOT NULL, resting_until BIGINT NOT NULL);
    INSERT INTO search_removals VALUES (0, 0, 0);
    CREATE TRIGGER search_entry_added AFTER INSERT ON search_entries BEGIN
      INSERT INTO search_terms (rowid, terms) VALUES (new.id, new.terms);
    END;
    CREATE TRIGGER search_entry_removed AFTER DELETE ON search_entries BEGIN
      INSERT INTO search_terms (search_terms, rowid, terms) VALUES ('delete', old.id, old.terms);
      UPDATE search_removals SET removed = removed + 1;
    END;`,
  insert: `INSERT INTO search_entries (tenant, seq, terms)
           SELECT v.tenant, v.seq, entry.value FROM json_each($2) entry
           CROSS JOIN versions v ON v.tenant = $1 AND v.seq = CAST(entry.key AS BIGINT)`,
  holds: LISTS.map(
    (list) => `NOT EXISTS (SELECT 1 FROM json_each(${list}) WHERE instr(e.terms, ' ' || value || ' ') = 0)`,
  ).join(' OR '),
  holders: `SELECT e.tenant, e.seq FROM search_terms CROSS JOIN search_entries e ON e.id = search_terms.rowid
            WHERE search_terms MATCH ${LISTS.map((list) => `'(' || replace(trim(${list}, '[]'), ',', ' ') || ')'`).join(" || ' OR ' || ")}`,
};

const containsAList = LISTS.map((list) => `e.terms @> ${list}::int[]`).join(' OR ');

const postgres: IndexSql = {
  schema: `
    CREATE TABLE search_entries (
      tenant BIGINT NOT NULL,
      seq BIGINT NOT NULL,
      terms INTEGER[] NOT NULL,
      PRIMARY KEY (tenant, seq),
      ${ENTRY_OF_VERSION}
    );
    -- Every search reads the whole pending list, so it is kept to 512 kB.
    CREATE INDEX search_terms ON search_entries USING gin (terms) WITH (gin_pending_list_limit = 512);`,
  insert: `INSERT INTO search_entries (tenant, seq, terms)
           SELECT v.tenant, v.seq, string_to_array(trim(entry.value), ' ')::int[] FROM json_each_text($2::json) entry
           CROSS JOIN LATERAL (
             SELECT tenant, seq FROM versions WHERE tenant = $1 AND seq = entry.key::bigint FOR KEY SHARE
           ) v`,
  holds: containsAList,
  holders: `SELECT e.tenant, e.seq FROM search_entries e WHERE ${containsAList}`,
};

export const indexSql = ({ name }: Dialect) => ({ sqlite, postgres })[name];

/** The migration that adds the index. */
export const searchSchema = (dialect: Dialect) => `
  -- Every version up to seq indexed_through has an entry, made by this edition. A tenant's seqs commit in order.
  CREATE TABLE search_progress (
    tenant BIGINT PRIMARY KEY REFERENCES profiles ON DELETE CASCADE,
    edition ${dialect.text} NOT NULL,
    indexed_through BIGINT NOT NULL
  );
  ${indexSql(dialect).schema}`;
