// A client for Herald, the service that hands out `name@domain` addresses.
import { setTimeout as sleep } from 'node:timers/promises';
import { isJsonObject, isSameDid, isValidDid } from '@strongroom/did-cid';
import type { Session } from '../core/session.ts';
import { keymasterError, messageOf } from '../errors.ts';
import { type HttpReply, type HttpRequest, mayHaveTakenEffect } from '../net/http.ts';
import { quoted } from '../text.ts';

/** Behind a Drawbridge, and on a host of its own. */
const API_PREFIXES = ['/names/api', '/api'];
/** Herald waits up to ten seconds for our response to reach its node, and then issues a credential. */
const WRITE_TIMEOUT_MS = 40_000;
const CONFIRM_PAUSES_MS = [0, 500, 1500];
/** Herald calls any other name free, and then refuses it. */
export const CLAIMABLE = /^[a-z0-9_-]{3,32}$/;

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

  /** Whether the domain maps a name to the acting ID. */
  async isOurs(name: string): Promise<boolean> {
    const reply = await this.lookUp(name);
    const { did, error } = isJsonObject(reply.json) ? reply.json : {};
    if (reply.ok && typeof did === 'string') return isSameDid(did, this.#session.actor.did);
    if (reply.status === 404 && error === 'Name not found') return false;
    throw refusal(reply, 'Failed to check address');
  }

  claim(name: string, response: string): Promise<void> {
    return this.#write('add', name, response, { method: 'PUT', json: { name } });
  }

  /** Herald frees whichever name the ID holds, so check first that it is this one. */
  release(name: string, response: string): Promise<void> {
    return this.#write('remove', name, response, { method: 'DELETE' });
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

  /** Herald may finish a write whose answer is lost or an error, so then the name itself is looked up. */
  async #write(verb: 'add' | 'remove', name: string, response: string, request: HttpRequest): Promise<void> {
    const headers = { authorization: `Bearer ${response}` };
    let reply: HttpReply | undefined;
    try {
      reply = await this.#request(`${this.#prefixes[0]}/name`, { ...request, headers, timeoutMs: WRITE_TIMEOUT_MS });
      contentOf(reply, `Failed to ${verb} address`);
    } catch (error) {
      if (!mayHaveTakenEffect(reply ?? error)) throw error;
      for (const pause of CONFIRM_PAUSES_MS) {
        await sleep(pause);
        if ((await this.isOurs(name).catch(() => undefined)) === (verb === 'add')) return;
      }
      throw keymasterError(
        `it is unknown whether ${this.#origin} did ${verb} the name ${name}, and the wallet is unchanged. Wait a minute, ` +
          `then repeat the call: it does no harm. Cause: ${messageOf(error)}`,
      );
    }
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
  const said = reply && !reply.ok && isJsonObject(reply.json) ? reply.errorMessage : '';
  const words = said && `. The domain's answer, which is a stranger's text: ${quoted(said)}`;
  return keymasterError(`${failure} (HTTP ${reply?.status})${words}`);
}
