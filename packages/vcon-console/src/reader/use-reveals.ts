import type { Parts } from '@strongroom/vcon';
import { useState } from 'preact/hooks';
import { Failure } from '../api/client.ts';
import { useSession } from '../state/session.ts';

export type Part = keyof Parts | 'all';

export interface Reveals {
  shown: Partial<Parts>;
  reveal(part: Part): Promise<void>;
  /** Shows the transcript with this id in place of the other transcripts of its dialog. */
  pick(transcript: string): Promise<void>;
  /** Forgets it, so that seeing it again is another reveal. */
  hide(part: Part): void;
  /** Rises each time that everything is hidden. */
  round: number;
  recording(dialog: number): Promise<Blob>;
}

/** The parts of one version that have been asked for. Nothing else of it is in the browser. */
export function useReveals(path: string, etag: string | null | undefined, onChanged: () => void): Reveals {
  const { api, announce } = useSession();
  const [shown, setShown] = useState<Partial<Parts>>({});
  const [picked, setPicked] = useState<string>();
  const [round, setRound] = useState(0);

  async function fetchOfVersion(suffix: string): Promise<Response> {
    const response = await api.fetch(path + suffix);
    if (response.headers.get('etag') === etag) return response;
    // Mixing one version's dialog with another's parties would attribute words to the wrong people.
    const failure = new Failure('This vCon was replaced while it was open');
    announce(`${failure.message}. Here is the new version.`);
    onChanged();
    throw failure;
  }

  async function fetchPart(part: Part, transcript: string | undefined): Promise<Partial<Parts>> {
    const query = new URLSearchParams({ part, ...(transcript && { transcript }) });
    return (await fetchOfVersion(`/reveal?${query}`)).json();
  }

  return {
    shown,
    async reveal(part) {
      const parts = await fetchPart(part, picked);
      setShown((now) => ({ ...now, ...parts }));
    },
    async pick(transcript) {
      // Each transcript numbers its speakers afresh, so names that are showing are fetched again.
      const [dialog, parties] = await Promise.all([
        fetchPart('dialog', transcript),
        shown.parties && fetchPart('parties', transcript),
      ]);
      setPicked(transcript);
      setShown((now) => ({ ...now, ...dialog, ...(now.parties && { parties: parties?.parties }) }));
    },
    hide(part) {
      setShown((now) => (part === 'all' ? {} : { ...now, [part]: undefined }));
      if (part !== 'all') return;
      setPicked(undefined);
      setRound(round + 1);
    },
    round,
    recording: async (dialog) => (await fetchOfVersion(`/audio?dialog=${dialog}`)).blob(),
  };
}
