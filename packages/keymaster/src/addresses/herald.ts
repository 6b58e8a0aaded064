// A client for Herald, the service that hands out `name@domain` addresses.
import { isJsonObject, isValidDid } from '@strongroom/did-cid';
import type { Session } from '../core/session.ts';
import { keymasterError, messageOf } from '../errors.ts';
import type { HttpReply, HttpRequest } from '../net/http.ts';

/** Behind a Drawbridge, and on a host of its own. */
const API_PREFIXES = ['/names/api', '/api'];

export class Herald {
  readonly #session: Session;
  readonly #origin: string;
  #prefixes = API_PREFIXES;

  constructor(session: Session, domain: string) {
    if (!session.keymaster.gateway) {
      throw keymasterError('the built-in node does not offer addresses: set ARCHON_NODE_URL to a node on the network');
    }
    this.#session = session;
    this.#origin = session.keymaster.outbound.originOf(domain);
  }

  /** The answer about one name, whatever its status. */
  lookUp(name: string): Promise<HttpReply> {
    return this.#request(`/.well-known/names/${encodeURIComponent(name)}`);
  }

  /** Every name at the domain, with its DID. */
  async directory(): Promise<Record<string, unknown>> {
    const reply = await this.#request('/.well-known/names');
    const { names } = contentOf(reply, 'Failed to import addresses');
    if (!isJsonObject(names))
      throw keymasterError(`Failed to import addresses (${this.#origin} has no name directory)`);
    return names;
  }

  /** The DID of a challenge to answer. */
  async challenge(): Promise<string> {
    const { challenge } = await this.#read('challenge', 'Failed to fetch address challenge');
    if (!isValidDid(challenge)) throw keymasterError('Invalid address challenge');
    return challenge;
  }

  async claim(name: string, response: string): Promise<void> {
    contentOf(await this.#name(response, { method: 'PUT', json: { name } }), 'Failed to add address');
  }

  async release(response: string): Promise<void> {
    contentOf(await this.#name(response, { method: 'DELETE' }), 'Failed to remove address');
  }

  /** The agent that relays the domain's email, if it has one. An address is worth keeping without it. */
  async relayAgent(): Promise<string | undefined> {
    try {
      const { relayAgent, heraldRelayAgent } = await this.#read('config', 'Failed to read the configuration');
      return [relayAgent, heraldRelayAgent].find(isValidDid);
    } catch (error) {
      this.#session.note(`No email relay was recorded for this address: ${messageOf(error)}`);
      return undefined;
    }
  }

  /** Tries each prefix, and keeps to the one that answers. */
  async #read(route: string, failure: string): Promise<Record<string, unknown>> {
    const replies: HttpReply[] = [];
    for (const prefix of this.#prefixes) {
      const reply = await this.#request(`${prefix}/${route}`);
      if (reply.ok && isJsonObject(reply.json)) {
        this.#prefixes = [prefix];
        return reply.json;
      }
      replies.push(reply);
    }
    // A 404 only says that Herald is under the other prefix.
    throw refusal(replies.find(({ status }) => status !== 404) ?? replies[0], failure);
  }

  #name(response: string, request: HttpRequest): Promise<HttpReply> {
    return this.#request(`${this.#prefixes[0]}/name`, { ...request, headers: { authorization: `Bearer ${response}` } });
  }

  #request(path: string, request?: HttpRequest): Promise<HttpReply> {
    return this.#session.keymaster.outbound.request(this.#origin + path, request);
  }
}

function contentOf(reply: HttpReply, failure: string): Record<string, unknown> {
  const { ok, json } = reply;
  if (ok && isJsonObject(json) && json.ok !== false) return json;
  throw refusal(reply, failure);
}

/** Herald's own words where it gave any. Anything else, such as a web page, is not worth repeating. */
export function refusal(reply: HttpReply | undefined, failure: string): Error {
  return keymasterError(
    reply && !reply.ok && isJsonObject(reply.json) ? reply.complaint : `${failure} (HTTP ${reply?.status})`,
  );
}
