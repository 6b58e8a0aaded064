import { useState } from 'preact/hooks';
import { type Failure, failureOf } from '../api/client.ts';

/** Runs what a person asked for, one thing at a time, and keeps the reason if it fails. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; failure?: Failure }>({ busy: false });
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, failure: failureOf(error) });
    }
  }
  return { ...state, run };
}
