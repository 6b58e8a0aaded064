import { Lock } from 'lucide-preact';
import { useEffect, useErrorBoundary, useMemo, useState } from 'preact/hooks';
import { failureOf } from '../api/client.ts';
import { linkTo, useRoute } from '../state/route.ts';
import { type Session, SessionContext } from '../state/session.ts';
import { Button } from '../ui/button.tsx';
import { FailureNotice } from '../ui/states.tsx';
import { VIEWS } from './views.ts';

const TOAST_MS = 5000;

export function Shell({ access, onLock }: { access: Pick<Session, 'api' | 'key'>; onLock(): void }) {
  const { key } = access;
  const [toast, setToast] = useState<{ message: string }>();
  const session = useMemo<Session>(
    () => ({
      ...access,
      can: (scope) => access.key.scopes.includes(scope),
      announce: (message) => setToast({ message }),
    }),
    [access],
  );
  useEffect(() => {
    const timer = toast && setTimeout(() => setToast(undefined), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);

  const place = useRoute();
  const views = VIEWS.filter(({ scopes }) => scopes.some(session.can));
  const named = views.find(({ name }) => name === place.view);
  const view = named ?? views[0];
  useEffect(() => {
    document.title = `${view?.title} · Strongroom`;
  }, [view]);
  const [crash, recover] = useErrorBoundary();

  return (
    <SessionContext.Provider value={session}>
      <div class="shell">
        <header class="sidebar">
          <span class="brand">
            <img src="icon.svg" alt="" /> Strongroom
          </span>
          <nav>
            {views.map(({ name, title, icon: Icon }) => (
              <a
                key={name}
                href={linkTo(name)}
                aria-current={name === view?.name ? 'page' : undefined}
                onClick={recover}
              >
                <Icon /> {title}
              </a>
            ))}
          </nav>
          <p class="identity">
            <strong>{key.tenant ? 'Tenant key' : 'Operator key'}</strong>
            <code>{key.id}</code>
            {key.scopes.join(', ')}
          </p>
          <Button icon={Lock} onClick={onLock}>
            Lock
          </Button>
        </header>
        <main>
          {crash ? (
            <div class="page">
              <FailureNotice failure={failureOf(crash)} retry={recover} />
            </div>
          ) : (
            view && <view.Page id={named && place.id} />
          )}
        </main>
        <div class="toast" role="status">
          {toast && <p>{toast.message}</p>}
        </div>
      </div>
    </SessionContext.Provider>
  );
}
