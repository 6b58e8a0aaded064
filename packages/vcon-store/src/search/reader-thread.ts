import { parentPort } from 'node:worker_threads';
import { answer, type Kind, type Question } from './questions.ts';

/** Makes this worker thread the one that `StoreOptions.readerThread` names. */
export function serveAsReader(): void {
  parentPort?.on('message', ({ question, bytes }: { question: Question<Kind>; bytes: Uint8Array }) => {
    parentPort?.postMessage(answer(question, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)));
  });
}
