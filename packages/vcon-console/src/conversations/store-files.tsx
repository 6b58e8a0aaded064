import { Upload } from 'lucide-preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type Api, Failure, failureOf } from '../api/client.ts';
import { counted, formatNumber } from '../format.ts';
import { useSession } from '../state/session.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';

interface Batch {
  total: number;
  stored: number;
  unchanged: number;
  refused: { file: File; failure: Failure }[];
}

const AT_ONCE = 4;

const doneOf = ({ stored, unchanged, refused }: Batch) => stored + unchanged + refused.length;

async function store(api: Api, file: File): Promise<'stored' | 'unchanged'> {
  // The browser streams the file from disk. Its start is read first, since a failure in `fetch` names no cause.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Failure('It could not be read', 'If it is a folder, drop the files inside it.');
    });
  const { status } = await api.fetch('/vcons', {
    method: 'POST',
    headers: { 'content-type': 'application/vcon' },
    body: file,
  });
  return status === 201 ? 'stored' : 'unchanged';
}

/** Stores the files that are chosen with its button, or dropped anywhere on the page. */
export function StoreFiles({ onStored }: { onStored?(): void }) {
  const { api } = useSession();
  const [batch, setBatch] = useState<Batch>();
  const chooser = useRef<HTMLInputElement>(null);
  const busy = batch !== undefined && doneOf(batch) < batch.total;

  async function storeAll(files: File[]) {
    if (files.length === 0) return;
    const tally: Batch = { total: files.length, stored: 0, unchanged: 0, refused: [] };
    setBatch({ ...tally });
    const queue = files.values();
    const work = async () => {
      for (const file of queue) {
        await store(api, file).then(
          (outcome) => tally[outcome]++,
          (error) => tally.refused.push({ file, failure: failureOf(error) }),
        );
        setBatch({ ...tally });
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    if (tally.stored > 0) onStored?.();
  }

  return (
    <>
      <Button icon={Upload} label="Store files" onClick={() => chooser.current?.click()}>
        Store
      </Button>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget: input }) => {
          void storeAll([...(input.files ?? [])]);
          input.value = '';
        }}
      />
      {!busy && <DropTarget onDrop={storeAll} />}
      {batch && <Report batch={batch} close={busy ? undefined : () => setBatch(undefined)} />}
    </>
  );
}

function DropTarget({ onDrop }: { onDrop(files: File[]): void }) {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void) =>
      addEventListener(type, listener, { signal: listening.signal });
    on('dragover', ({ dataTransfer }) => setOver(dataTransfer?.types.includes('Files') ?? false));
    on('dragleave', ({ relatedTarget }) => relatedTarget || setOver(false));
    on('drop', ({ dataTransfer }) => {
      setOver(false);
      onDrop([...(dataTransfer?.files ?? [])]);
    });
    return () => listening.abort();
  }, [onDrop]);
  return (
    <div class="drop-target" hidden={!over}>
      <Upload /> Drop vCon files to store them
    </div>
  );
}

function Report({ batch, close }: { batch: Batch; close: (() => void) | undefined }) {
  const { total, stored, unchanged, refused } = batch;
  const files = counted(total, 'file');
  return (
    <Dialog title={close ? `Stored ${formatNumber(stored)} of ${files}` : `Storing ${files}`} onDismiss={close}>
      <div class="stack">
        <progress aria-label="Files sent" max={total} value={doneOf(batch)} />
        {unchanged > 0 && <p>{counted(unchanged, 'file was', 'files were')} already there, byte for byte.</p>}
        {refused.length > 0 && (
          <ul class="refusals" aria-label="Refused files">
            {refused.map(({ file, failure }) => (
              <li key={file}>
                <strong>{file.name}</strong> {failure.message}. {failure.detail}
              </li>
            ))}
          </ul>
        )}
        <footer>
          <Button tone="primary" busy={!close} onClick={() => close?.()}>
            Done
          </Button>
        </footer>
      </div>
    </Dialog>
  );
}
