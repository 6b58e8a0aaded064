import type { Scope } from '@strongroom/vcon-store';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Api } from '../api/client.ts';

export interface Session {
  api: Api;
  key: { id: string; tenant: string | null; scopes: Scope[] };
  can(scope: Scope): boolean;
  /** Says briefly that something was done. */
  announce(message: string): void;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('This view needs a key.');
  return session;
}

/** Whose keys this address takes: `everyone`, `tenants` or `operators`. The server writes it into the page. */
export const audience = document.documentElement.dataset.audience;
