import { useEffect, useState } from 'preact/hooks';
import { Api, type Failure } from '../api/client.ts';
import type { Session } from '../state/session.ts';
import { Shell } from './shell.tsx';
import { Unlock } from './unlock.tsx';

export function App() {
  const [state, setState] = useState<{ open?: Pick<Session, 'api' | 'key'>; refusal?: Failure }>({});

  useEffect(() => {
    // A browser may keep a page alive for its Back button.
    const lock = () => setState({});
    addEventListener('pagehide', lock);
    return () => removeEventListener('pagehide', lock);
  }, []);

  async function unlock(token: string) {
    const api: Api = new Api(token, (refusal) => setState((now) => (now.open?.api === api ? { refusal } : now)));
    const { value: key } = await api.get<Session['key']>('/key');
    setState({ open: { api, key } });
  }

  const { open, refusal } = state;
  return open ? <Shell access={open} onLock={() => setState({})} /> : <Unlock refusal={refusal} onKey={unlock} />;
}
