import { Agent, request } from 'node:https';
import { buffer } from 'node:stream/consumers';

export const ALL_SCOPES = ['write', 'read', 'delete', 'legal', 'audit'];

/** The slug of a problem document. */
export const slugOf = (problem) => problem?.type?.replace('https://vcon-server.com/problems/', '');

export const unfence = (text) => /^⟦untrusted-vcon-data⟧(.*)⟦\/untrusted-vcon-data⟧$/s.exec(text)[1];

/** Someone with a key, who speaks HTTPS and MCP to one server. */
export class Client {
  constructor({ port, ca, token, id = token?.slice(4, 20), tenant = null }) {
    Object.assign(this, { port, ca, token, id, tenant, agent: new Agent({ keepAlive: true, ca }) });
  }

  /** The same key at another port, or another key at this one. */
  with(changes) {
    return new Client({ ...this, ...changes });
  }

  /** A request whose body the test writes itself, and the promise of its answer. */
  open(method, path, headers = {}) {
    const { port, agent, token } = this;
    const authorization = token ? { authorization: `Bearer ${token}` } : {};
    const outgoing = request({
      host: '127.0.0.1',
      port,
      agent,
      method,
      path,
      headers: { ...authorization, ...headers },
    });
    const answer = new Promise((resolve, reject) => outgoing.on('response', resolve).on('error', reject)).then(read);
    return { outgoing, answer };
  }

  /** Gives `{status, headers, bytes, text, json, version, outcome}`. `outcome` is the problem's slug, or the status. */
  request(method, path, body = undefined, headers = {}) {
    const bytes = typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : body;
    const length = bytes === undefined ? {} : { 'content-length': Buffer.byteLength(bytes) };
    const { outgoing, answer } = this.open(method, path, { ...length, ...headers });
    outgoing.end(bytes);
    return answer;
  }

  get(path) {
    return this.request('GET', path);
  }

  /** Stores a vCon that must be new, and gives its version id. */
  async store(vcon) {
    const { outcome, version } = await this.request('POST', '/vcons', vcon);
    if (outcome !== 201) throw new Error(`The vCon was not stored: ${outcome}`);
    return version;
  }

  rpc(method, params = undefined, headers = {}) {
    const message = { jsonrpc: '2.0', id: 1, method, params };
    return this.request('POST', '/mcp', message, { 'content-type': 'application/json', ...headers });
  }

  /** The JSON-RPC answer to a tool call. */
  async call(name, args = {}) {
    return (await this.rpc('tools/call', { name, arguments: args })).json;
  }

  /** A tool's result, or else its problem document, whether the tool or the gate refused. */
  async tool(name, args = {}) {
    const { result, error } = await this.call(name, args);
    return result?.structuredContent ?? error.data;
  }
}

async function read(response) {
  const { statusCode: status, headers } = response;
  const bytes = await buffer(response);
  const text = bytes.toString();
  const json = text && /json$/.test(headers['content-type']) ? JSON.parse(text) : undefined;
  return { status, headers, bytes, text, json, version: headers.etag?.slice(1, -1), outcome: slugOf(json) ?? status };
}
