import { resolve } from 'node:path';
import * as z from 'zod';
import { Period } from '../operations/schemas.ts';
import { Address } from './address.ts';
import { s3Schemas } from './s3.ts';
import { type PathSchema, readSettings } from './toml.ts';

const MiB = 2 ** 20;
/** The longest that a Node.js timer can wait. */
const MAX_SECONDS = 2_147_483;

const count = (fallback: number, max = Number.MAX_SAFE_INTEGER) => z.int().min(1).max(max).default(fallback);
const seconds = (fallback: number, max = MAX_SECONDS) => count(fallback, max);
const notBuilt = (reason: string) => z.never(`is not supported: ${reason}. Remove it`).optional();

const publicOrigin = notBuilt('it serves browser sign-in, and this server knows callers only by their keys');

/** vCons are streamed. Other bodies, `json`, are read whole, so they have lower defaults and a ceiling. */
function sizeLimits({ body, inflated }: { body?: number; inflated?: number }) {
  const whole = (bytes: number) => Math.min(bytes, 256 * MiB);
  return {
    body: body ?? 1024 * MiB,
    inflated: inflated ?? Math.max(body ?? 1024 * MiB, 64 * MiB),
    json: { body: whole(body ?? 16 * MiB), inflated: whole(inflated ?? 64 * MiB) },
  };
}

function serverSchema(path: PathSchema) {
  const tls = z.strictObject({ cert: path, key: path });
  const s3 = s3Schemas(path);
  return z.strictObject({
    listen: Address,
    data_dir: path,
    state_dir: path.optional(),
    master_key: path,
    tls,
    retention_default: Period.optional(),
    purge_interval: seconds(3600),
    rotation_warn: count(30 * 86_400),
    supported_critical: z.array(z.string()).default([]),
    signatures: z.strictObject({ roots: z.array(path).default([]) }).prefault({}),
    public_origin: publicOrigin,
    operator: z.strictObject({ listen: Address, tls: tls.optional(), public_origin: publicOrigin }).optional(),
    keys: z.strictObject({ no_expiry: z.boolean().default(true) }).prefault({}),
    key_wrap: z.strictObject({ backend: z.literal('file').optional(), start_parallel: count(8, 64) }).optional(),
    limits: z
      .strictObject({
        body: z.int().min(1).optional(),
        inflated: z.int().min(1).optional(),
        in_flight: count(128 * MiB),
        connections: count(512, 65_536),
        csp_reports: count(120, 6000),
        csp_reports_per_address: count(20, 6000),
        timeouts: z
          .strictObject({
            read: seconds(60),
            handshake: seconds(10, 3600),
            first_head: seconds(30, 3600),
            head: seconds(30, 3600),
            idle: seconds(120, 3600),
          })
          .prefault({}),
      })
      .transform((limits) => ({ ...limits, ...sizeLimits(limits) }))
      .prefault({}),
    log: z
      .strictObject({
        level: z.enum(['info', 'warn', 'error']).default('info'),
        format: z.enum(['json', 'text']).optional(),
      })
      .prefault({}),
    mcp: z
      .strictObject({ calls_per_second: count(100), concurrent: count(100), response_bytes: count(MiB) })
      .prefault({}),
    storage: z
      .strictObject({
        objects: z.enum(['local', 's3']).default('local'),
        s3: s3.bucket.optional(),
        parquet: notBuilt('bodies are not packed into Parquet files'),
      })
      .refine((storage) => storage.objects === 'local' || storage.s3, {
        path: ['objects'],
        error: 'can be "s3" only with a [storage.s3] table',
      })
      .prefault({}),
    export: z.strictObject({ s3: s3.connection.optional() }).prefault({}),
    catalog: z
      .strictObject({
        backend: z.enum(['local', 'postgres']).optional(),
        postgres: z
          .strictObject({
            hosts: z.array(z.string().min(1)).min(1),
            dbname: z.string(),
            user: z.string(),
            port: count(5432, 65_535),
            pool: z.int().min(2).default(16),
            connect_timeout: seconds(5),
            statement_timeout: seconds(30),
            lock_timeout: seconds(10),
            ca_file: path.optional(),
            password_file: path.optional(),
            client_cert_file: path.optional(),
            client_key_file: path.optional(),
          })
          .optional(),
      })
      .refine(({ backend, postgres }) => !backend || (backend === 'postgres') === (postgres !== undefined), {
        path: ['backend'],
        error: 'must be "postgres" when there is a [catalog.postgres] table, and only then',
      })
      .prefault({}),
  });
}

/** The server's settings, under the names that the file gives them, with defaults filled in and paths absolute. */
export type Config = z.output<ReturnType<typeof serverSchema>> & { file: string };

export function readConfig(file: string): Config {
  return { ...readSettings(file, serverSchema), file: resolve(file) };
}
