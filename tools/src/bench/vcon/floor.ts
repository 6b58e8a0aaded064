// The least that a durable server can do: append each request to a file, and sync once for all that are ready.
// A read appends its request line, as an audit record would be, and answers with bytes from the file.
import { fdatasyncSync, openSync, readFileSync, readSync, writevSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';

const [file = '', cert = '', key = ''] = process.argv.slice(2);
const log = openSync(file, 'a+');
const extents = new Map<string, { start: number; length: number }>();
let size = 0;
let batch: { bytes: Buffer; answer(): void }[] = [];

function commit(): void {
  const committing = batch;
  batch = [];
  writevSync(
    log,
    committing.map(({ bytes }) => bytes),
  );
  fdatasyncSync(log);
  for (const { answer } of committing) answer();
}

function append(bytes: Buffer, answer: () => void): void {
  size += bytes.length;
  if (batch.push({ bytes, answer }) === 1) setImmediate(commit);
}

const server = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, (request, response) => {
  const { url = '' } = request;
  const chunks: Buffer[] = [];
  request.on('data', (chunk: Buffer) => chunks.push(chunk));
  request.on('end', () => {
    if (request.method === 'PUT') {
      const body = Buffer.concat(chunks);
      extents.set(url, { start: size, length: body.length });
      append(body, () => response.end());
      return;
    }
    const { start = 0, length = 0 } = extents.get(url) ?? {};
    const body = Buffer.allocUnsafe(length);
    readSync(log, body, 0, length, start);
    append(Buffer.from(url), () => response.end(body));
  });
});
server.listen(0, '127.0.0.1', () => console.log(`port=${(server.address() as AddressInfo).port}`));
