// The least that a durable server can do with a large body: write it to a file as it arrives, and sync.
import { createWriteStream, readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream/promises';

const [file = '', cert = '', key = ''] = process.argv.slice(2);
let files = 0;

const server = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, async (request, response) => {
  await pipeline(request, createWriteStream(`${file}-${files++}`, { flush: true, highWaterMark: 2 ** 20 }));
  response.end();
});
server.listen(0, '127.0.0.1', () => console.log(`port=${(server.address() as AddressInfo).port}`));
