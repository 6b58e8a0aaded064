import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { S3 } from '@aws-sdk/client-s3';
import { connectS3, type S3Config, type S3Connection } from '../objects/s3.ts';
import { findProgram, freePort, isAvailable } from './programs.ts';

const weed = findProgram('weed');

/** For `describe.skipIf(!hasS3())`. Throws instead of answering false when `CI=true`. */
export const hasS3 = () => isAvailable(weed, "Put SeaweedFS's `weed` on PATH; conda-forge has it as seaweedfs.");

export interface S3Server {
  client: S3;
  emptyPrefix(): S3Config;
  /** Stops it and deletes its data. */
  remove(): Promise<void>;
}

const BUCKET = 'test';
const START_TIMEOUT_MS = 50_000;

/**
 * A throwaway SeaweedFS on loopback, which checks signatures. Writes stall until it has run for 15 seconds, so share
 * one.
 */
export async function startS3(): Promise<S3Server> {
  const folder = mkdtempSync(join(tmpdir(), 'strongroom-s3-'));
  const [accessKey, secretKey] = ['test', randomBytes(16).toString('hex')];
  const identities = [
    { name: 'test', credentials: [{ accessKey, secretKey }], actions: ['Admin', 'Read', 'Write', 'List'] },
  ];
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));

  const port = await freePort();
  const flags = ['-ip=127.0.0.1', `-dir=${folder}`, '-master.peers=none', '-master.telemetry=false'];
  flags.push('-master.volumeSizeLimitMB=64', '-volume.max=500');
  flags.push(
    '-s3',
    '-s3.config=s3.json',
    `-s3.port=${port}`,
    `-s3.port.grpc=${await freePort()}`,
    '-s3.port.iceberg=0',
  );
  flags.push('-s3.localSocket=s3.sock', '-filer.localSocket=filer.sock');
  for (const part of ['master', 'volume', 'filer']) {
    flags.push(`-${part}.port=${await freePort()}`, `-${part}.port.grpc=${await freePort()}`);
  }
  const child = spawn(weed ?? 'weed', ['server', ...flags], { cwd: folder, stdio: 'ignore' });
  const exited = once(child, 'exit');

  const connection: S3Connection = {
    region: 'us-east-1',
    endpoint: `http://127.0.0.1:${port}`,
    allowHttp: true,
    pathStyle: true,
    credentials: { accessKeyId: accessKey, secretAccessKey: secretKey },
  };
  const client = await connectS3(connection);
  const server: S3Server = {
    client,
    emptyPrefix: () => ({ ...connection, bucket: BUCKET, prefix: `${randomBytes(8).toString('hex')}/` }),
    async remove() {
      client.destroy();
      child.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };

  for (const deadline = Date.now() + START_TIMEOUT_MS; ; await sleep(200)) {
    try {
      await client.headBucket({ Bucket: BUCKET }).catch(() => client.createBucket({ Bucket: BUCKET }));
      await client.putObject({ Bucket: BUCKET, Key: 'ready', Body: 'ready' });
      return server;
    } catch (cause) {
      if (child.exitCode === null && Date.now() < deadline) continue;
      await server.remove();
      throw new Error('SeaweedFS did not start.', { cause });
    }
  }
}
