import type { Columns, Write } from './driver.ts';

/** A table of `schema.ts`, as far as writing to it in bulk and copying it need to know. */
function table<const C extends Columns, const Key extends keyof C & string>(name: string, key: Key[], columns: C) {
  const only = <Name extends keyof C>(names: Name[]) =>
    Object.fromEntries(names.map((column) => [column, columns[column]])) as Pick<C, Name>;
  const write = <W extends Columns>(verb: Write['verb'], columns: W): Write<W> => ({ verb, table: name, key, columns });
  return {
    insert: write('insert', columns),
    delete: write('delete', only(key)),
    update: <const Name extends keyof C>(...changed: Name[]) => write('update', only([...key, ...changed])),
  };
}

export const masters = table('masters', ['id'], { id: 'text', sealed: 'bytes' });

export const tenants = table('tenants', ['tenant'], {
  tenant: 'int',
  id: 'text',
  state: 'text',
  revision: 'int',
  log_seq: 'int',
  log_state: 'bytes',
  open_minute: 'int',
  open_from: 'int',
  wraps: 'int',
  erasures: 'int',
  first_erasure_at: 'int',
  swept_at: 'int',
  earliest_at: 'int',
});

export const profiles = table('profiles', ['tenant'], { tenant: 'int', sealed: 'bytes' });

export const apiKeys = table('api_keys', ['id'], {
  id: 'text',
  tenant: 'int',
  seq: 'int',
  hash: 'bytes',
  scopes: 'text',
  label: 'bytes',
  created_at: 'int',
  expires_at: 'int',
  revoked_at: 'int',
  last_used_at: 'int',
});

export const audit = table('audit', ['tenant', 'seq'], {
  tenant: 'int',
  seq: 'int',
  kind: 'int',
  at: 'int',
  actor: 'text',
  action: 'text',
  target: 'text',
  version: 'text',
  status: 'int',
  count: 'int',
  mark: 'bytes',
  count_mark: 'bytes',
  detail: 'text',
});

export const vcons = table('vcons', ['tenant', 'uuid'], {
  tenant: 'int',
  uuid: 'text',
  state: 'text',
  seq: 'int',
  first_stored_at: 'int',
  held: 'int',
});

export const holds = table('holds', ['tenant', 'uuid', 'id'], {
  tenant: 'int',
  uuid: 'text',
  id: 'text',
  seq: 'int',
  author: 'text',
  placed_at: 'int',
  reason: 'bytes',
  released_at: 'int',
});

export const versions = table('versions', ['tenant', 'seq'], {
  tenant: 'int',
  seq: 'int',
  uuid: 'text',
  id: 'text',
  stored_at: 'int',
  hidden_at: 'int',
  form: 'text',
  size: 'int',
  inflated_size: 'int',
  fingerprint: 'int',
  location: 'text',
  extents: 'bytes',
  body: 'bytes',
});

export const dataKeys = table('data_keys', ['tenant', 'seq'], { tenant: 'int', seq: 'int', wrapped: 'bytes' });

export const chunks = table('chunks', ['tenant', 'version', 'chunk'], {
  tenant: 'int',
  version: 'text',
  chunk: 'int',
  sealed: 'bytes',
});

export const looseObjects = table('loose_objects', ['tenant', 'version', 'location'], {
  tenant: 'int',
  version: 'text',
  location: 'text',
  since: 'int',
});

export const blobParts = table('blob_parts', ['tenant', 'blob', 'part'], {
  tenant: 'int',
  blob: 'text',
  part: 'int',
  location: 'text',
  extents: 'bytes',
});

export const blobRefs = table('blob_refs', ['tenant', 'seq', 'blob'], { tenant: 'int', seq: 'int', blob: 'text' });
