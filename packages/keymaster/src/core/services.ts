import type { DidDocument, Service } from '@strongroom/did-cid';

/** The document without the service that has this fragment. An emptied list is left out. */
export function withoutService({ service = [], ...document }: DidDocument, fragment: string): DidDocument {
  const others = service.filter(({ id }) => !id?.endsWith(fragment));
  return others.length > 0 ? { ...document, service: others } : document;
}

/** The document with this service last, in place of any that had its fragment. */
export function withService(document: DidDocument, fragment: string, service: Omit<Service, 'id'>): DidDocument {
  const others = withoutService(document, fragment).service ?? [];
  return { ...document, service: [...others, { id: document.id + fragment, ...service }] };
}
