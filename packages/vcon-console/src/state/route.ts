import { useEffect, useState } from 'preact/hooks';

/** The address holds a view and at most an id. Search words never go there, since browsers keep their history. */
export const linkTo = (view: string, id?: string) => (id ? `#/${view}/${id}` : `#/${view}`);

export function navigate(view: string, id?: string): void {
  location.hash = linkTo(view, id);
}

export function useRoute(): { view: string | undefined; id: string | undefined } {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  // The id becomes part of a request's path, and anyone can send a person a link.
  const [, view, id] = /^#\/([a-z]+)(?:\/([\da-f-]{16,36}))?$/.exec(hash.toLowerCase()) ?? [];
  return { view, id };
}
