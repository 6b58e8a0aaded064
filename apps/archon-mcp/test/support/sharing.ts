import { NodeError } from '@strongroom/did-cid';
import { vi } from 'vitest';

export const HOUR = 3_600_000;
export const UNKNOWN_DID = 'did:cid:bagaaieraweplnvxqvx3n3ectjmg62qxuxre4kkb2r7chyulh3pwtjnpxbbhq';
export const SCHEMA = { $schema: 'http://json-schema.org/draft-07/schema#', properties: { level: { type: 'number' } } };

export const textFile = (name, data) => ({ name, encoding: 'utf8', data });
export const binaryFile = (name, bytes) => ({ name, data: bytes.toString('base64') });

/** The bytes of a result's embedded resource. */
export function bytesOf({ content: [first] }) {
  if (!first.resource) throw new Error(first.text);
  return Buffer.from(first.resource.blob, 'base64');
}

export const readText = async (user, id, item, more = {}) =>
  bytesOf(await user.result('get_vault_item', { id, item, ...more })).toString();

export const versionOf = async ({ node }, did) => Number((await node.resolve(did)).didDocumentMetadata.versionSequence);

export const handOver = (user, id, to) => user.call('transfer_asset', { id, controller: to.did, confirm: true });

export async function issue(issuer, schema, subject, more = {}) {
  const credential = await issuer.call('bind_credential', { schema, subject, claims: { level: 1 }, ...more });
  return issuer.call('issue_credential', { credential });
}

/** The names of the requests that the node gets while `work` runs, in order. */
export async function requestsDuring({ node }, work) {
  const seen = [];
  const methods = ['submit', 'resolve', 'resolveMany', 'exportDids', 'query', 'putBlob', 'getBlob', 'registries'];
  const spies = methods.map((method) => {
    const original = node[method].bind(node);
    return vi.spyOn(node, method).mockImplementation((...args) => {
      seen.push(method);
      return original(...args);
    });
  });
  await work();
  for (const spy of spies) spy.mockRestore();
  return seen;
}

/** Makes one of the node's methods fail from now on. */
export const breakNode = ({ node }, method, code = 'unavailable') =>
  vi.spyOn(node, method).mockRejectedValue(new NodeError(code, 'The node is down'));
