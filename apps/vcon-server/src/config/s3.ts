import type { S3Config, S3Connection } from '@strongroom/vcon-store';
import * as z from 'zod';
import { readCertificates, readSecretLine } from './files.ts';
import type { PathSchema } from './toml.ts';

/** The settings of `[export.s3]` and of `[storage.s3]`. */
export function s3Schemas(path: PathSchema) {
  const connection = z
    .strictObject({
      region: z.string().min(1),
      endpoint: z.url({ protocol: /^https?$/, error: 'must be a URL that starts with https://' }).optional(),
      path_style: z.boolean().default(false),
      access_key_id: z.string().min(1).optional(),
      secret_access_key_file: path.optional(),
      allow_http: z.boolean().default(false),
      ca_file: path.optional(),
      timeout: z.int().min(1).max(3600).default(30),
    })
    .refine((s3) => !s3.access_key_id === !s3.secret_access_key_file, {
      path: ['access_key_id'],
      error: 'and `secret_access_key_file` go together: set both or neither',
    })
    .refine((s3) => !s3.ca_file || !/^http:/i.test(s3.endpoint ?? ''), {
      path: ['ca_file'],
      error: 'has no use with an http:// endpoint',
    });
  const bucket = connection.safeExtend({
    bucket: z.string().min(1),
    prefix: z
      .string()
      .regex(/^$|^[^/].*\/$/, 'must end with a slash and not start with one')
      .default(''),
    allow_versioning: z.boolean().default(false),
  });
  return { connection, bucket };
}

type Settings<Table extends 'connection' | 'bucket'> = z.output<ReturnType<typeof s3Schemas>[Table]>;

export function s3Connection(table: string, settings: Settings<'connection'>): S3Connection {
  const { access_key_id: accessKeyId, secret_access_key_file: secretFile, ca_file } = settings;
  return {
    region: settings.region,
    endpoint: settings.endpoint,
    pathStyle: settings.path_style,
    allowHttp: settings.allow_http,
    timeoutSeconds: settings.timeout,
    ca: ca_file && readCertificates(`${table}.ca_file`, ca_file),
    credentials:
      accessKeyId && secretFile
        ? { accessKeyId, secretAccessKey: readSecretLine(`${table}.secret_access_key_file`, secretFile) }
        : undefined,
  };
}

export function s3Bucket(settings: Settings<'bucket'>): S3Config {
  const { bucket, prefix, allow_versioning: allowVersioning } = settings;
  return { ...s3Connection('storage.s3', settings), bucket, prefix, allowVersioning };
}
