import { Agent } from 'node:https';
import type { S3 } from '@aws-sdk/client-s3';
import { SetupError, StoreError } from '../errors.ts';
import type { BlobStore, ObjectName } from './objects.ts';

export interface S3Connection {
  region: string;
  /** AWS, if absent. */
  endpoint?: string | undefined;
  pathStyle?: boolean | undefined;
  /** The AWS credential chain, if absent. */
  credentials?: { accessKeyId: string; secretAccessKey: string } | undefined;
  allowHttp?: boolean | undefined;
  /** PEM certificates that replace the system's roots. */
  ca?: string | Buffer | undefined;
  /** 30, if absent. */
  timeoutSeconds?: number | undefined;
}

export interface S3Config extends S3Connection {
  bucket: string;
  /** Empty, or ending with `/`. */
  prefix?: string | undefined;
  /** A versioned bucket keeps the bodies that were purged, so one is refused without this. */
  allowVersioning?: boolean | undefined;
}

/** The SDK takes long to load, so it is loaded only by those who use S3. `destroy()` the client when done. */
export async function connectS3(connection: S3Connection): Promise<S3> {
  const { region, endpoint, credentials, ca, timeoutSeconds = 30 } = connection;
  if (/^http:/i.test(endpoint ?? '') && !connection.allowHttp) {
    throw new SetupError('bad-bucket', 'The S3 endpoint is plain HTTP. Use https://, or set allow_http = true.');
  }
  // Its warning that later releases drop Node 20 is for us, who pin it, and not for operators.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const sdk = await import('@aws-sdk/client-s3');
  const timeout = timeoutSeconds * 1000;
  return new sdk.S3({
    region,
    endpoint,
    credentials: credentials && { ...credentials },
    forcePathStyle: connection.pathStyle,
    // Many S3 servers refuse the SDK's default checksums, and what is stored here is authenticated anyway.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: {
      connectionTimeout: timeout,
      socketTimeout: timeout,
      httpsAgent: new Agent({ keepAlive: true, ca }),
    },
  });
}

const isNamed = (error: unknown, ...names: string[]) => error instanceof Error && names.includes(error.name);
const sum = (lengths: number[]) => lengths.reduce((total, length) => total + length, 0);

export const unreachable = (cause: unknown): never => {
  throw new StoreError('unavailable', 'The bucket is not answering. Try again shortly.', { cause });
};

/** A client that has left is no fault of the bucket's. */
const unlessAborted = (signal: AbortSignal | undefined) => (cause: unknown) => {
  signal?.throwIfAborted();
  return unreachable(cause);
};

/** Keeps each object's sealed chunks end to end. */
export class Bucket implements BlobStore {
  readonly s3: S3;
  readonly name: string;
  readonly prefix: string;

  constructor(s3: S3, { bucket, prefix = '' }: S3Config) {
    this.s3 = s3;
    this.name = bucket;
    this.prefix = prefix;
  }

  #address({ tenant, name }: ObjectName) {
    return { Bucket: this.name, Key: `${this.prefix}tenants/${tenant}/objects/${name}` };
  }

  async put(name: ObjectName, chunks: Uint8Array[], abortSignal?: AbortSignal): Promise<void> {
    await this.s3
      .putObject({ ...this.#address(name), Body: Buffer.concat(chunks) }, { abortSignal })
      .catch(unlessAborted(abortSignal));
  }

  async get(
    name: ObjectName,
    extents: number[],
    first: number,
    end: number,
    signal?: AbortSignal,
  ): Promise<Uint8Array[]> {
    const lengths = extents.slice(first, end);
    const start = sum(extents.slice(0, first));
    const Range = `bytes=${start}-${start + sum(lengths) - 1}`;
    const bytes = await this.read({ ...this.#address(name), Range }, signal).catch(unlessAborted(signal));
    if (bytes?.length !== sum(lengths)) return [];
    let offset = 0;
    return lengths.map((length) => {
      offset += length;
      return bytes.subarray(offset - length, offset);
    });
  }

  async remove(name: ObjectName, abortSignal?: AbortSignal): Promise<void> {
    await this.s3.deleteObject(this.#address(name), { abortSignal }).catch(unreachable);
  }

  /** Undefined if there is no such object, or it ends before the range. */
  async read(
    request: { Bucket: string; Key: string; Range?: string },
    abortSignal?: AbortSignal,
  ): Promise<Uint8Array | undefined> {
    try {
      return await (await this.s3.getObject(request, { abortSignal })).Body?.transformToByteArray();
    } catch (error) {
      if (isNamed(error, 'NoSuchKey', 'InvalidRange')) return undefined;
      throw error;
    }
  }
}
